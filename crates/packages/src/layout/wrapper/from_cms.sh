
# run INPUT ANSWER OUTPUT
input=$(absolute "$1")
answer=$(absolute "$2")
output=$(absolute "$3")
set --
feedback=$top
said=$feedback/said
cd "$feedback" || exit 1
