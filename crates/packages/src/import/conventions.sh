# Calls a checker as another judge does, and prints the share that the output earns.
# Usage: conventions.sh CONVENTION COMMAND... input answer output [POINTS]
# POINTS is what the test is worth. Hydro rounds a part of it down to whole points.
convention=$1
shift
points=1
if [ "${!#}" != output ]; then
  points=${!#}
  set -- "${@:1:$#-1}"
fi
checker=("${@:1:$#-3}")
# The last line is the reason for a verdict.
echo 'the checker gave no reason' >&2

# Prints the share of a test for which an expression in `number` gives the points.
earn() {
  LC_ALL=C awk -v number="$1" -v points="$points" \
    "BEGIN { number += 0; printf \"%.17g\\n\", (points > 0 ? int($2) / points : number > 0) }"
}

by_exit_code() { if "${checker[@]}" "$@" >&2; then echo 1; else echo 0; fi; }

case $convention in
  hustoj) by_exit_code input answer output ;;
  qduoj) by_exit_code input output ;;
  rime | rime-testlib)
    set -- --infile input --difffile answer --outfile output
    [ "$convention" = rime ] || set -- input output answer
    "${checker[@]}" "$@" >&2
    code=$?
    # A checker that a signal ends has given no verdict.
    [ $code -le 128 ] || exit $code
    echo $((code == 0))
    ;;
  lemon)
    : >score
    : >message
    "${checker[@]}" input output answer "$points" score message >&2 || exit
    cat message >&2
    earn "$(<score)" number
    ;;
  syzoj)
    cat output >user_out
    percent=$("${checker[@]}") || exit
    if [ "$percent" = 100 ]; then echo 1; else earn "$percent" 'number * points / 100'; fi
    ;;
  testlib)
    said=$("${checker[@]}" input output answer 2>&1 >/dev/null) || [ -n "$said" ] || exit
    printf '%s\n' "$said" >&2
    part='points * (number > 1 ? number / 100 : number)'
    case $said in
      'ok '*) echo 1 ;;
      'points '*) earn "$(printf '%s' "${said#points }" | head -n 1)" "$part" ;;
      'partially correct ('*) earn "$(printf '%s' "${said#*(}" | head -n 1)" "$part" ;;
      *) echo 0 ;;
    esac
    ;;
esac
