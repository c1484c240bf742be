// The cells that hold one of `letters`, if there are any, are joined by their sides.
void require_region(const List<Word>& grid, const std::string& letters) {
    std::vector<Word> unseen = grid.elements;
    std::vector<std::array<size_t, 2>> pending;
    // A step off the top or the left wraps around to an index that is too large.
    const auto visit = [&](size_t row, size_t column) {
        if (row >= unseen.size() || column >= unseen[row].letters.size()) return;
        char& cell = unseen[row].letters[column];
        if (letters.find(cell) == std::string::npos) return;
        cell = '\n';
        pending.push_back({row, column});
    };
    int regions = 0;
    for (size_t row = 0; row < unseen.size(); row++) {
        for (size_t column = 0; column < unseen[row].letters.size(); column++) {
            visit(row, column);
            if (!pending.empty() && ++regions > 1) reject(grid.name + " has more than one region");
            while (!pending.empty()) {
                const auto [r, c] = pending.back();
                pending.pop_back();
                visit(r - 1, c);
                visit(r + 1, c);
                visit(r, c - 1);
                visit(r, c + 1);
            }
        }
    }
}
