n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
from itertools import permutations

for order in permutations(range(1, n + 1)):
    if all(order.index(u) < order.index(v) for u, v in edges):
        print(*order)
        break
