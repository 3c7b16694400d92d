for number in range(1, int(input()) + 1):
    rows = [int(input().replace(" ", ""), 2) for _ in range(5)]
    for first in range(64):
        presses = [0, first]
        for row in rows:
            now = presses[-1]
            presses.append((row ^ presses[-2] ^ now ^ now << 1 ^ now >> 1) & 63)
        if presses[-1] == 0:
            break
    print("PUZZLE #1")
    for press in presses[1:6]:
        print(*format(press, "06b"))
