// Folds that look for equal elements, such as `all(j in 0..i-1: r[j] != r[i] or c[j] != c[i])`.

// A range of counters, or a range of places in a table of them.
struct Counters {
    struct Cursor {
        Range::Cursor place;
        const Int* table;

        // A counter from a table takes its step only when its turn comes, as in the reader.
        Int operator*() const {
            if (!table) return *place;
            steps(1, 1);
            return table[place.at];
        }

        void operator++() { ++place; }
        bool operator!=(Cursor other) const { return place != other.place; }
    };

    Range places;
    const Int* table = nullptr;

    Cursor begin() const { return {places.begin(), table}; }
    Cursor end() const { return {places.end(), table}; }
};

bool has_indices(const List<Int>& list, Int low, Int high) {
    return low >= list.first && high - list.first < list.elements.size();
}

bool has_indices(const Word& word, Int low, Int high) { return low >= 0 && high < len(word); }

// The counters, sorted by the elements that some lists have at `counter + offset`.
template <size_t Keys>
struct Index {
    std::array<long long, Keys> revisions = {};
    // How often a fold has gone through the lists since they last changed.
    long long scans = 0;
    std::vector<std::pair<std::array<Int, Keys>, Int>> rows;
    std::vector<Int> counters;

    // `known` is an index that all the lists have.
    template <class... Lists>
    void fill(Int known, Int offset, const Lists&... lists) {
        Int at = known;
        while ((has_indices(lists, at - 1, known) && ...)) at = at - 1;
        for (; (has_indices(lists, at, at) && ...); at = at + 1) rows.push_back({{lists[at]...}, at - offset});
        std::sort(rows.begin(), rows.end());
        for (const auto& row : rows) counters.push_back(row.second);
    }

    Int place(const std::array<Int, Keys>& key, Int counter) const {
        return std::lower_bound(rows.begin(), rows.end(), std::pair(key, counter)) - rows.begin();
    }
};

// Whether `action` ends without rejecting the input.
template <class Action>
bool succeeds(Action action) {
    is_tentative = true;
    try {
        action();
    } catch (const std::string&) {
        return is_tentative = false;
    }
    is_tentative = false;
    return true;
}

// The counters at which the lists hold what `sought` returns. No other term can change the fold.
// It gives all counters where an index would not pay, or where some term might have no value.
template <class Sought, class... Lists>
Counters look_up(Int first, Int last, Int offset, Sought sought, const Lists&... lists) {
    static Index<sizeof...(Lists)> index;
    const bool is_long = last.value - first.value >= 32;
    if (!is_long || !(has_indices(lists, first + offset, last + offset) && ...)) return {steps(first, last)};
    const decltype(index.revisions) revisions = {lists.revision...};
    if (index.revisions != revisions) {
        index = {};
        index.revisions = revisions;
    }
    if (index.scans++ < 8) return {steps(first, last)};
    if (index.rows.empty()) index.fill(first + offset, offset, lists...);
    std::array<Int, sizeof...(Lists)> key;
    if (!succeeds([&] { key = sought(); })) return {steps(first, last)};
    const Int start = index.place(key, first);
    return {Range{start.value, (index.place(key, last + 1) - start).value}, index.counters.data()};
}

// The sum of a `body` that is 1 at the counters which an index finds.
template <class Body>
Int count_of(Counters counters, Body body) {
    return counters.table ? Int(counters.places.length) : sum_of(counters, body);
}
