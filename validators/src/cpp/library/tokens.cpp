// A token, which is cut into parts from left to right.
struct Parts {
    std::string token;
    size_t position = 0;

    std::string take(size_t length) {
        const std::string part = token.substr(position, length);
        require(!part.empty(), "a token lacks one of its parts");
        position += part.size();
        return part;
    }

    std::string take_word(const char* letters, size_t skipped = 0) {
        return take(token.find_first_not_of(letters, position + skipped) - position);
    }

    std::string take_number(const char* digits) { return take_word(digits, token[position] == '-'); }

    void expect(const std::string& text) {
        if (take(text.size()) != text) reject("expected `" + text + "` inside a token");
    }

    void finish() const { require(position == token.size(), "a token goes on"); }
};
