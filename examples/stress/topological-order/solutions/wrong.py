# Sorts by the number of incoming edges.
n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
before = [0] * (n + 1)
for u, v in edges:
    before[v] += 1
print(*sorted(range(1, n + 1), key=lambda v: before[v]))
