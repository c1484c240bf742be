
# run INPUT ANSWER FEEDBACK_FOLDER [test_worth=POINTS] [ARGUMENT...]
input=$(absolute "$1")
answer=$(absolute "$2")
feedback=$(absolute "$3")
shift 3
while :; do
  case $1 in
    test_worth=*) worth=${1#*=} ;;
    case_sensitive | space_change_sensitive) ;;
    *) break ;;
  esac
  shift
done
said=$feedback/judgemessage.txt
output=$feedback/contestant-output
trap 'rm -f "$output"' EXIT
cd "$feedback" || exit 1
# An earlier pass may have left a score.
rm -f score.txt
