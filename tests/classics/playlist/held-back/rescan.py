# Goes back to just after the earlier play at each repeat, which is quadratic when long stretches keep repeating.
import sys


def longest(songs: list[bytes]) -> int:
    seen = {}
    best = i = 0
    while i < len(songs):
        if songs[i] in seen:
            best = max(best, len(seen))
            i = seen[songs[i]] + 1
            seen = {}
        else:
            seen[songs[i]] = i
            i += 1
    return max(best, len(seen))


lines = sys.stdin.buffer.read().splitlines()
print("\n".join(str(longest(line.split())) for line in lines[2::2]))
