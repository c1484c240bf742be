# Keeps the window's songs in a set, as bytes so that no choice of numbers makes them collide.
import sys


def longest(songs: list[bytes]) -> int:
    window = set()
    best = left = 0
    for song in songs:
        while song in window:
            window.remove(songs[left])
            left += 1
        window.add(song)
        best = max(best, len(window))
    return best


lines = sys.stdin.buffer.read().splitlines()
print("\n".join(str(longest(line.split())) for line in lines[2::2]))
