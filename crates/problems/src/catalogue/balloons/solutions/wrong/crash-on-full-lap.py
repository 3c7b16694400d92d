n = int(input())
paper = list(map(int, input().split()))
alive = list(range(n))
at = 0
while True:
    now = alive.pop(at)
    print(now + 1, end=" ")
    if not alive:
        break
    # the balloons in the order that we pass them, round and round
    if paper[now] > 0:
        path = [(at + i) % len(alive) for i in range(n - 1)]
    else:
        path = [(at - 1 - i) % len(alive) for i in range(n - 1)]
    at = path[abs(paper[now]) - 1]
