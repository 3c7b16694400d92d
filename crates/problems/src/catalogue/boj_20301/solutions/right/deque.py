from collections import deque

n, k, m = map(int, input().split())
q = deque(range(1, n + 1))
for removed in range(n):
    if removed // m % 2 == 0:
        q.rotate(1 - k)
    else:
        q.rotate(k)
    print(q.popleft())
