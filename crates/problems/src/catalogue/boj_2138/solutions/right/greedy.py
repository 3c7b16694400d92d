n = int(input())
start = list(map(int, input().strip()))
goal = list(map(int, input().strip()))


def count(first):
    bulbs = start + [0]
    presses = 0
    for i in range(n):
        if first if i == 0 else bulbs[i - 1] != goal[i - 1]:
            presses += 1
            for j in range(max(i - 1, 0), i + 2):
                bulbs[j] ^= 1
    return presses if bulbs[:n] == goal else None


found = [c for c in (count(False), count(True)) if c is not None]
print(min(found) if found else -1)
