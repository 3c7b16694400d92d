import sys
from collections import deque

input = sys.stdin.readline
n = int(input())
q = deque(enumerate(map(int, input().split()), 1))
answer = []
while q:
    number, paper = q.popleft()
    answer.append(number)
    if paper > 0:
        q.rotate(paper - 1)
    else:
        q.rotate(paper)
print(*answer)
