from collections import deque

q = deque(range(1, int(input()) + 1))
order = []
while q:
    q.append(q.popleft())
    order.append(q.popleft())
print(" ".join(map(str, order)))
