n, amount = map(int, input().split())
coins = list(map(int, input().split()))
def fewest(i, left):
    if i == n:
        return 0 if left == 0 else 10**9
    return min(k + fewest(i + 1, left - k * coins[i]) for k in range(left // coins[i] + 1))
best = fewest(0, amount)
print(best if best < 10**9 else -1)
