from collections import deque

t = int(input())
gears = [deque(input().strip()) for _ in range(t)]
for _ in range(int(input())):
    num, d = map(int, input().split())
    num -= 1
    turn = [0] * t
    turn[num] = d
    for i in range(num, t - 1):
        if gears[i][2] == gears[i + 1][6]:
            break
        turn[i + 1] = -d
    for i in range(num, 0, -1):
        if gears[i][6] == gears[i - 1][2]:
            break
        turn[i - 1] = -d
    for i in range(t):
        gears[i].rotate(turn[i])
print(sum(gear[0] == "1" for gear in gears))
