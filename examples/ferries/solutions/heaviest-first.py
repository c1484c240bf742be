"""Partly right: each car, the heaviest first, goes on the lighter ferry."""

input()
weights = [int(word) for word in input().split()]
loads = {"A": 0, "B": 0}
ferries = [""] * len(weights)
for car in sorted(range(len(weights)), key=lambda car: -weights[car]):
    ferries[car] = "A" if loads["A"] <= loads["B"] else "B"
    loads[ferries[car]] += weights[car]
print("".join(ferries))
