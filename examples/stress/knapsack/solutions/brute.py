n, capacity = map(int, input().split())
items = [tuple(map(int, input().split())) for _ in range(n)]
best = 0
for chosen in range(1 << n):
    taken = [item for i, item in enumerate(items) if chosen >> i & 1]
    if sum(weight for weight, _ in taken) <= capacity:
        best = max(best, sum(value for _, value in taken))
print(best)
