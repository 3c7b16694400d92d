n = int(input())
meetings = [tuple(map(int, input().split())) for _ in range(n)]
free = count = 0
for start, end in sorted(meetings, key=lambda m: m[1]):
    if start >= free:
        free, count = end, count + 1
print(count)
