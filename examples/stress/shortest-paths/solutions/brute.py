n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
far = 10**18
dist = [far, 0] + [far] * (n - 1)
for _ in range(n):
    for u, v, cost in edges:
        dist[v] = min(dist[v], dist[u] + cost)
print(*(d if d < far else -1 for d in dist[1:]))
