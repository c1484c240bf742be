"""Partly right: a valid loading, and the worst."""

print("A" * int(input()))
