n = int(input())
a = list(map(int, input().split()))
best = []
for v in a:
    best.append(1 + max((length for length, u in zip(best, a) if u < v), default=0))
print(max(best))
