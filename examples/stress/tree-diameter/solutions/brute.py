n = int(input())
near = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    near[u].append(v)
    near[v].append(u)


def depths(root):
    depth, queue = {root: 0}, [root]
    for u in queue:
        for v in near[u]:
            if v not in depth:
                depth[v] = depth[u] + 1
                queue.append(v)
    return depth


print(max(max(depths(root).values()) for root in range(1, n + 1)))
