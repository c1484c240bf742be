# Assumes that a shortest way only ever goes down or right.
def main() -> None:
    h, w = map(int, input().split())
    reached = [True] + [False] * (w - 1)
    for _ in range(h):
        left = False
        for column, cell in enumerate(input()):
            left = reached[column] = cell == "." and (left or reached[column])
    print(h + w - 2 if reached[-1] else -1)


main()
