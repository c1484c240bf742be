
# run PIPE_FROM_SOLUTION PIPE_TO_SOLUTION < INPUT
from=$(absolute "$1")
to=$(absolute "$2")
set --
feedback=$top
input=$feedback/test-input
answer=/dev/null
output=$feedback/contestant-output
said=$feedback/said
cd "$feedback" && cat >"$input" || exit 1
