# Compares only points that are neighbours from left to right.
from math import dist

n = int(input())
points = [tuple(map(float, input().split())) for _ in range(n)]
points.sort()
print(f"{min(map(dist, points, points[1:])):.7f}")
