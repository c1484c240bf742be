"""Called as testlib's checkers are: INPUT OUTPUT ANSWER."""

import re
import sys
from pathlib import Path

found, expected = (Path(name).read_bytes().split() for name in sys.argv[2:4])
if len(found) != 2 or found[0] != expected[0] or not re.fullmatch(rb"-?\d{1,18}", found[1]):
    sys.exit("expected the largest number, and then an integer")
if found[1] != expected[1]:
    print("points 0.5 the sum is wrong", file=sys.stderr)
    sys.exit(7)
