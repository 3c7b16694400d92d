"""Generators as a learner would write them. Arguments: `gears`, or `balloons N`."""

import random
import sys


def gears() -> None:
    for _ in range(4):
        print(f"{random.getrandbits(8):08b}")
    turns = random.randint(1, 10)
    print(turns)
    for _ in range(turns):
        print(random.randint(1, 4), random.choice((-1, 1)))


def balloons(count: int) -> None:
    notes = random.choices(range(-count, count), k=count)
    print(count)
    print(" ".join(map(str, [note or count for note in notes])))


if sys.argv[1] == "gears":
    gears()
else:
    balloons(int(sys.argv[2]))
