h, w = map(int, input().split())
grid = [input() for _ in range(h)]
start, end = (divmod("".join(grid).index(c), w) for c in "SE")
cells = {(r, c) for r in range(h) for c in range(w) if grid[r][c] != "#"}
reached, steps = {start}, 0
while end not in reached and steps <= h * w:
    reached |= {(r, c) for r, c in cells if {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & reached}
    steps += 1
print(steps if end in reached else -1)
