#!/usr/bin/env python3
import heapq
import sys


def main() -> None:
    towns, roads, *rest = map(int, sys.stdin.buffer.read().split())
    at: list[list[int]] = [[] for _ in range(towns + 1)]
    for road in range(0, 3 * roads, 3):
        at[rest[road]].append(road)
        at[rest[road + 1]].append(road)
    best = [1 << 62] * (towns + 1)
    via = [0] * (towns + 1)
    best[1] = 0
    queue = [(0, 1)]
    while queue:
        far, town = heapq.heappop(queue)
        if far > best[town]:
            continue
        for road in at[town]:
            following = rest[road] + rest[road + 1] - town
            if far + rest[road + 2] < best[following]:
                best[following] = far + rest[road + 2]
                via[following] = road
                heapq.heappush(queue, (best[following], following))
    route = []
    town = towns
    while town != 1:
        route.append(via[town] // 3 + 1)
        town = rest[via[town]] + rest[via[town] + 1] - town
    print("\n".join(map(str, [best[towns], len(route), *reversed(route)])))


main()
