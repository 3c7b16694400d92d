"""Run as `checker.py INPUT OUTPUT ANSWER`. Exits with 0 if OUTPUT is a right order."""

import sys
from pathlib import Path

n, _, *ends = Path(sys.argv[1]).read_text().split()
order = Path(sys.argv[2]).read_text().split()
if sorted(order) != sorted(str(vertex) for vertex in range(1, int(n) + 1)):
    sys.exit("this is not an order of the vertices")
place = {vertex: at for at, vertex in enumerate(order)}
for at in range(0, len(ends), 2):
    before, after = ends[at : at + 2]
    if place[before] > place[after]:
        sys.exit(f"{before} must come before {after}")
