# Keys a dict by plain integers, which is quadratic when the prefix sums fill one probe sequence.
def main() -> None:
    _, target = map(int, input().split())
    seen = {0: 1}
    total = answer = 0
    for value in map(int, input().split()):
        total += value
        answer += seen.get(total - target, 0)
        seen[total] = seen.get(total, 0) + 1
    print(answer)


main()
