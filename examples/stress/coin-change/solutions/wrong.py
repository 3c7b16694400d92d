# Always takes the largest coin that fits.
n, amount = map(int, input().split())
coins = list(map(int, input().split()))
used = 0
for coin in sorted(coins, reverse=True):
    used += amount // coin
    amount %= coin
print(used if amount == 0 else -1)
