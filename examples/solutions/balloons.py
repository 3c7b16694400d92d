from collections import deque

n = int(input())
ring = deque(enumerate(map(int, input().split()), 1))
order = []
while ring:
    number, note = ring.popleft()
    order.append(number)
    ring.rotate(1 - note if note > 0 else -note)
print(*order)
