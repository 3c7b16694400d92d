from collections import deque

gears = [deque(input().strip()) for _ in range(4)]
turn = [0] * 4
for _ in range(int(input())):
    num, d = map(int, input().split())
    num -= 1
    turn[num] = d
    for i in range(num, 3):
        if gears[i][2] == gears[i + 1][6]:
            break
        turn[i + 1] = -turn[i]
    for i in range(num, 0, -1):
        if gears[i][6] == gears[i - 1][2]:
            break
        turn[i - 1] = -turn[i]
    for i in range(4):
        gears[i].rotate(turn[i])
print(sum(2**i for i in range(4) if gears[i][0] == "1"))
