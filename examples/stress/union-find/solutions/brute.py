n, q = map(int, input().split())
queries = [tuple(map(int, input().split())) for _ in range(q)]
label = list(range(n + 1))
for kind, a, b in queries:
    if kind == 0:
        label = [label[a] if x == label[b] else x for x in label]
    else:
        print("YES" if label[a] == label[b] else "NO")
