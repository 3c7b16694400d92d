n = int(input())
arr = list(map(int, input().split()))
nums = list(range(1, n + 1))
idx = 0
while nums:
    k = arr.pop(idx)
    print(nums.pop(idx), end=" ")
    if k > 0:
        k -= 1
    idx = (idx + k) % len(nums)
