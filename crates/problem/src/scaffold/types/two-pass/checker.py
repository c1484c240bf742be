"""Called as Kattis calls it: INPUT ANSWER FEEDBACK, with the output on standard input."""

import re
import sys
from pathlib import Path

ACCEPT, REJECT = 42, 43
feedback = Path(sys.argv[3])
action, value = Path(sys.argv[1]).read_text().split()
output = sys.stdin.buffer.read().strip()

if action == "send" and re.fullmatch(rb"[ab]{1,10}", output):
    (feedback / "number").write_text(value)
    (feedback / "nextpass.in").write_bytes(b"receive " + output + b"\n")
    sys.exit(ACCEPT)
if action == "receive" and output == (feedback / "number").read_bytes():
    sys.exit(ACCEPT)
wanted = "one to ten letters a and b" if action == "send" else "the number that was sent"
(feedback / "judgemessage.txt").write_text(f"expected {wanted}")
sys.exit(REJECT)
