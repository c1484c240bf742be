# Searches afresh after each match, which takes O(NM) when long matches overlap.
text = input()
pattern = input()
count = 0
position = text.find(pattern)
while position != -1:
    count += 1
    position = text.find(pattern, position + 1)
print(count)
