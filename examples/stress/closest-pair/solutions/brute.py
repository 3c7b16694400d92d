from math import dist

n = int(input())
points = [tuple(map(float, input().split())) for _ in range(n)]
print(min(dist(p, q) for i, p in enumerate(points) for q in points[:i]))
