percentage=$(sed -n 's/^partially correct (\([0-9]*\)).*/\1/p' "$said" | tail -n 1)
case $status in
  0) share=1 ;;
  1 | 2 | 4 | 8) share=0 ;;
  7) share=$(sed -n 's/^points \([^ ]*\).*/\1/p' "$said" | tail -n 1) ;;
  *) share= ;;
esac
if [ -n "$percentage" ]; then share=$(calculate "$percentage / 100"); fi
