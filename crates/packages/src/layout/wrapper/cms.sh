[ "$status" = 0 ] || exit 1
read -r share <"$feedback/share"
rm -f "$feedback/share"
