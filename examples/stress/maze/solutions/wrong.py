# Searches depth first.
h, w = map(int, input().split())
grid = [input() for _ in range(h)]
start, end = (divmod("".join(grid).index(c), w) for c in "SE")
from collections import deque

steps, todo = {start: 0}, deque([start])
while todo:
    r, c = todo.pop()
    for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if 0 <= y < h and 0 <= x < w and grid[y][x] != "#" and (y, x) not in steps:
            steps[y, x] = steps[r, c] + 1
            todo.append((y, x))
print(steps.get(end, -1))
