# DOMjudge gives a subtask the least score of the runs that left one, so every run leaves one. It also runs this after
# a crash or a time-out, and then counts any score as 0. It takes a bare "0" for an empty file.
if [ -n "$worth" ]; then echo 0.0 >score.txt; fi
