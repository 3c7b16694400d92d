import sys

input = sys.stdin.readline
n = int(input())
tails = []
for v in map(int, input().split()):
    low, high = 0, len(tails)
    while low < high:
        mid = (low + high) // 2
        if tails[mid] <= v:
            low = mid + 1
        else:
            high = mid
    if low == len(tails):
        tails.append(v)
    else:
        tails[low] = v
print(len(tails))
