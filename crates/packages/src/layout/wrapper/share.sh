is_number "$share" && [ "$(calculate "($share >= 0 && $share <= 1)")" = 1 ] || exit 1
share=$(calculate "$share")
