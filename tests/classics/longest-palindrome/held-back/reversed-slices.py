# Compares slices with their reverses, which is quadratic once the best palindrome is long.
def main() -> None:
    n = int(input())
    s = input()
    best = 0
    for end in range(1, n + 1):
        for length in (best + 2, best + 1):
            if length <= end:
                part = s[end - length : end]
                if part == part[::-1]:
                    best = length
                    break
    print(best)


main()
