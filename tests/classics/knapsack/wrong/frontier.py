# Keeps a list of undominated states, which grows to W entries when heavier always means more valuable.
def main() -> None:
    n, capacity = map(int, input().split())
    states = [(0, 0)]
    for _ in range(n):
        weight, value = map(int, input().split())
        best = dict(states)
        for used, gained in states:
            if used + weight <= capacity:
                best[used + weight] = max(best.get(used + weight, 0), gained + value)
        states = []
        for used, gained in sorted(best.items()):
            if not states or gained > states[-1][1]:
                states.append((used, gained))
    print(states[-1][1])


main()
