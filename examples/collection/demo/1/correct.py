input()
numbers = list(map(int, input().split()))
longest = run = 0
for index, number in enumerate(numbers):
    run = run + 1 if index > 0 and numbers[index - 1] < number else 1
    longest = max(longest, run)
print(longest)
