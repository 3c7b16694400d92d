n = int(input())
a = list(map(int, input().split()))
best = run = 1
for i in range(1, n):
    if a[i] > a[i - 1]:
        run += 1
    else:
        best = max(best, run)
        run = 1
print(best)
