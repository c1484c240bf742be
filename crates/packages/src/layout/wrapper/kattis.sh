case $status in
  42) share=1 ;;
  43) share=0 ;;
  *) exit 1 ;;
esac
if [ "$status" = 42 ] && [ -f score_multiplier.txt ]; then
  read -r share <score_multiplier.txt
elif [ "$status" = 42 ] && [ -f score.txt ] && [ "${worth:-0}" != 0 ]; then
  read -r score <score.txt
  is_number "$score" || exit 1
  share=$(calculate "$score / $worth")
fi
rm -f score.txt score_multiplier.txt
