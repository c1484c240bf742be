top=$(cd "$(dirname "$0")" && pwd)
absolute() { case $1 in /*) echo "$1" ;; *) echo "$PWD/$1" ;; esac; }
calculate() { awk "BEGIN { printf \"%.12g\\n\", $1 }"; }
is_number() { case $1 in '' | *[!0-9.eE+-]*) return 1 ;; esac; }
worth=
