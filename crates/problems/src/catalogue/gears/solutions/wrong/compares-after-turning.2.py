from collections import deque

wheels = [deque(map(int, input().strip())) for _ in range(4)]
k = int(input())
for _ in range(k):
    n, d = map(int, input().split())
    n -= 1
    before = wheels.copy()
    wheels[n].rotate(d)
    way = d
    for i in range(n - 1, -1, -1):
        if before[i][2] == before[i + 1][6]:
            break
        way = -way
        wheels[i].rotate(way)
    way = d
    for i in range(n + 1, 4):
        if before[i][6] == before[i - 1][2]:
            break
        way = -way
        wheels[i].rotate(way)
print(wheels[0][0] + wheels[1][0] * 2 + wheels[2][0] * 4 + wheels[3][0] * 8)
