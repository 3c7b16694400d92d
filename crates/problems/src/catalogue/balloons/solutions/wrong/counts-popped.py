n = int(input())
paper = list(map(int, input().split()))
popped = [False] * n
now = 0
for count in range(n):
    popped[now] = True
    print(now + 1, end=" ")
    if count == n - 1:
        break
    step = 1 if paper[now] > 0 else -1
    now = (now + paper[now]) % n
    while popped[now]:
        now = (now + step) % n
