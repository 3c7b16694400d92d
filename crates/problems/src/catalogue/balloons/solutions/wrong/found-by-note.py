from collections import deque

N = int(input())
papers = list(map(int, input().split()))
dq = deque(papers)
while dq:
    x = dq.popleft()
    print(papers.index(x) + 1, end=" ")
    dq.rotate(-x + 1 if x > 0 else -x)
