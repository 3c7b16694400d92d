g = [None] + [list(input().strip()) for _ in range(4)]


def turn(i, d):
    g[i] = g[i][-d:] + g[i][:-d]


for _ in range(int(input())):
    n, d = map(int, input().split())
    a, b, c = g[1][2] != g[2][6], g[2][2] != g[3][6], g[3][2] != g[4][6]
    turn(n, d)
    if n == 1:
        if a: turn(2, -d)
        if a and b: turn(3, d)
        if a and c: turn(4, -d)
    elif n == 2:
        if a: turn(1, -d)
        if b: turn(3, -d)
        if b and c: turn(4, d)
    elif n == 3:
        if c: turn(4, -d)
        if b: turn(2, -d)
        if b and a: turn(1, d)
    else:
        if c: turn(3, -d)
        if c and b: turn(2, d)
        if c and b and a: turn(1, -d)
print(int(g[4][0] + g[3][0] + g[2][0] + g[1][0], 2))
