# Adds in 32 bits, as a C++ int does.
n = int(input())
a = list(map(int, input().split()))
print((sum(a) + 2**31) % 2**32 - 2**31)
