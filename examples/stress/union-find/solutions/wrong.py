# Links a itself, and not its root.
n, q = map(int, input().split())
queries = [tuple(map(int, input().split())) for _ in range(q)]
parent = list(range(n + 1))


def find(x):
    while parent[x] != x:
        parent[x] = parent[parent[x]]
        x = parent[x]
    return x


for kind, a, b in queries:
    if kind == 0:
        parent[a] = find(b)
    else:
        print("YES" if find(a) == find(b) else "NO")
