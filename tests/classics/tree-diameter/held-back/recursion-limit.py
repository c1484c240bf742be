# Recurses down the tree with a recursion limit below its greatest depth.
import sys


def main() -> None:
    sys.setrecursionlimit(10**4)
    numbers = map(int, sys.stdin.buffer.read().split())
    n = next(numbers)
    adjacent: list[list[int]] = [[] for _ in range(n + 1)]
    for u in numbers:
        v = next(numbers)
        adjacent[u].append(v)
        adjacent[v].append(u)
    best = 0

    def height(vertex: int, parent: int) -> int:
        nonlocal best
        tallest = 0
        for child in adjacent[vertex]:
            if child != parent:
                branch = height(child, vertex) + 1
                best = max(best, tallest + branch)
                tallest = max(tallest, branch)
        return tallest

    height(1, 0)
    print(best)


main()
