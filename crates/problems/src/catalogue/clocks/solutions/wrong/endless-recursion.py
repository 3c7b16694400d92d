moves = [(0, 1, 3, 4), (0, 1, 2), (1, 2, 4, 5), (0, 3, 6), (1, 3, 4, 5, 7),
         (2, 5, 8), (3, 4, 6, 7), (6, 7, 8), (4, 5, 7, 8)]


def dfs(clocks, path):
    if sum(clocks) == 0:
        print(*path)
        exit()
    for i in range(9):
        turned = clocks[:]
        for j in moves[i]:
            turned[j] = (turned[j] + 1) % 4
        dfs(turned, path + [i + 1])


dfs([int(x) for _ in range(3) for x in input().split()], [])
