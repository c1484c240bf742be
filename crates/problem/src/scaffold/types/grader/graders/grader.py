import solution  # type: ignore[import-not-found]

input()
print(solution.total([int(word) for word in input().split()]))
