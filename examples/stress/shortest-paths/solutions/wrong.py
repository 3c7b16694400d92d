# Keeps the first distance that it finds to a vertex.
n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
import heapq
out = [[] for _ in range(n + 1)]
for u, v, cost in edges:
    out[u].append((v, cost))
dist = [-1, 0] + [-1] * (n - 1)
heap = [(0, 1)]
while heap:
    d, u = heapq.heappop(heap)
    if d > dist[u]:
        continue
    for v, cost in out[u]:
        if dist[v] == -1:
            dist[v] = d + cost
            heapq.heappush(heap, (dist[v], v))
print(*dist[1:])
