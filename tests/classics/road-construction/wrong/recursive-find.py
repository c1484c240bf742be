# Finds roots recursively with no union by size, so a long chain passes the recursion limit.
import sys


def main() -> None:
    numbers = map(int, sys.stdin.buffer.read().split())
    n, _ = next(numbers), next(numbers)
    parent = list(range(n + 1))
    size = [1] * (n + 1)

    def find(v: int) -> int:
        if parent[v] != v:
            parent[v] = find(parent[v])
        return parent[v]

    components, largest = n, 1
    lines = []
    for u, v in zip(numbers, numbers):
        u, v = find(u), find(v)
        if u != v:
            if u > v:
                u, v = v, u
            parent[v] = u
            size[u] += size[v]
            largest = max(largest, size[u])
            components -= 1
        lines.append(f"{components} {largest}")
    print("\n".join(lines))


main()
