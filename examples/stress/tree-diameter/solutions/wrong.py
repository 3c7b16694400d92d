# Takes the longest path through vertex 1.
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


depth = depths(1)
height = [0] * (n + 1)
for u in reversed(depth):
    height[u] = max((height[v] + 1 for v in near[u] if depth[v] > depth[u]), default=0)
arms = sorted(height[v] + 1 for v in near[1])
print(sum(arms[-2:]))
