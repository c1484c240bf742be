void require_disjoint(const std::string& name, const List<Int>& firsts, const List<Int>& lasts) {
    std::vector<std::pair<__int128, __int128>> ranges;
    for (size_t row = 0; row < firsts.elements.size(); row++) {
        ranges.push_back({firsts.elements[row].value, lasts.elements[row].value});
        if (ranges[row].first > ranges[row].second) reject(name + " has a range that ends before it starts");
    }
    std::sort(ranges.begin(), ranges.end());
    for (size_t row = 1; row < ranges.size(); row++) {
        if (ranges[row].first <= ranges[row - 1].second) reject(name + " has ranges that overlap");
    }
}
