SWITCHES = [[0, 1, 2], [3, 7, 9, 11], [4, 10, 14, 15], [0, 4, 5, 6, 7], [6, 7, 8, 10, 12],
            [0, 2, 14, 15], [3, 14, 15], [4, 5, 7, 14, 15], [1, 2, 3, 4, 5], [3, 4, 5, 9, 13]]
# In this order, each switch is the last one that turns its clock.
ORDER = [(1, 11), (4, 8), (9, 13), (2, 10), (3, 6), (7, 7), (8, 4), (0, 1), (5, 0), (6, 3)]

for _ in range(int(input())):
    clocks = list(map(int, input().split()))
    presses = 0
    for switch, clock in ORDER:
        while clocks[clock] != 12:
            presses += 1
            for c in SWITCHES[switch]:
                clocks[c] = clocks[c] % 12 + 3
    print(presses if clocks == [12] * 16 else -1)
