"""Called as testlib's interactors are: INPUT OUTPUT ANSWER. Exit code 1 rejects."""

import re
import sys
from pathlib import Path

n, secret = map(int, Path(sys.argv[1]).read_text().split())
print(n, flush=True)
for _ in range(10):
    line = sys.stdin.buffer.readline(100).strip()
    if not re.fullmatch(rb"\d+", line):
        sys.exit(f"expected a guess, found {line!r}")
    if int(line) == secret:
        print("correct", flush=True)
        sys.exit(0)
    print("higher" if int(line) < secret else "lower", flush=True)
sys.exit("ten guesses were wrong")
