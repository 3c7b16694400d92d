def rotate(gear, d):
    if d == 1:
        gear = gear[-1] + gear[:-1]
    else:
        gear = gear[1:] + gear[0]


def go(i, d, came):
    if i > 0 and came != i - 1 and g[i][6] != g[i - 1][2]:
        go(i - 1, -d, i)
    if i < 3 and came != i + 1 and g[i][2] != g[i + 1][6]:
        go(i + 1, -d, i)
    rotate(g[i], d)


g = [input() for _ in range(4)]
for _ in range(int(input())):
    a, b = map(int, input().split())
    go(a - 1, b, None)
print(sum(int(g[i][0]) << i for i in range(4)))
