case $share in
  1) echo 1.0 && echo translate:success >&2 ;;
  0) echo 0.0 && echo translate:wrong >&2 ;;
  *) echo "$share" && echo translate:partial >&2 ;;
esac
