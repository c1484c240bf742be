// `pairs` lists each opening bracket just before its closing one.
void require_balanced(const std::string& name, const Word& word, const std::string& pairs) {
    std::string due;
    for (char letter : word.letters) {
        const size_t position = pairs.find(letter);
        if (position % 2 == 0) {
            due += pairs[position + 1];
        } else if (!due.empty() && due.back() == letter) {
            due.pop_back();
        } else {
            reject(name + " is not balanced");
        }
    }
    if (!due.empty()) reject(name + " is not balanced");
}
