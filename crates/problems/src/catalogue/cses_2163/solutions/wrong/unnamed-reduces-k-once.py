n, k = map(int, input().split())
k %= n
children = list(range(1, n + 1))
at = 0
while children:
    at = (at + k) % len(children)
    print(children.pop(at), end=" ")
