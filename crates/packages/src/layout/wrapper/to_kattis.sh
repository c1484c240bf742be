# Where a test has no points to share out, it is passed or failed.
if [ "$share" = 0 ] || { [ "$share" != 1 ] && [ "${worth:-0}" = 0 ]; }; then
  rm -f nextpass.in
  exit 43
fi
if [ -n "$worth" ] && [ ! -f nextpass.in ]; then
  WRITE_SCORE
fi
exit 42
