# Recurses along the route under the default recursion limit.
import sys


def main() -> None:
    numbers = map(int, sys.stdin.buffer.read().split())
    n, m = next(numbers), next(numbers)
    flights: list[list[int]] = [[] for _ in range(n + 1)]
    for _ in range(m):
        start = next(numbers)
        flights[start].append(next(numbers))
    memo = {n: 1}

    def longest(city: int) -> int:
        if city not in memo:
            best = 0
            for target in flights[city]:
                best = max(best, longest(target))
            memo[city] = best + 1 if best else 0
        return memo[city]

    print(longest(1) or "IMPOSSIBLE")


main()
