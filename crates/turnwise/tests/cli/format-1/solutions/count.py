import sys

print(len(sys.stdin.read().split()) / 2)
