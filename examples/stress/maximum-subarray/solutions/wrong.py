# Allows the empty stretch.
n = int(input())
a = list(map(int, input().split()))
best, here = 0, 0
for x in a:
    here = max(here + x, x)
    best = max(best, here)
print(best)
