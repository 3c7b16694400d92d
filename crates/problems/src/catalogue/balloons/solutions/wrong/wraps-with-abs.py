n = int(input())
arr = list(map(int, input().split()))
nums = list(range(1, n + 1))
idx = 0
while nums:
    k = arr.pop(idx)
    print(nums.pop(idx), end=" ")
    if not nums:
        break
    idx += k - 1 if k > 0 else k
    if idx < 0:
        idx = len(nums) - abs(idx)
    idx = abs(idx) % len(nums)
