// Loops.

struct Range {
    struct Cursor {
        __int128 at;

        Int operator*() const { return at; }
        void operator++() { at++; }
        bool operator!=(Cursor other) const { return at != other.at; }
    };

    __int128 first, length;

    Cursor begin() const { return {first}; }
    Cursor end() const { return {first + length}; }
};

Range times(Int count) {
    require(count >= 0 && count <= BILLION, "a count is outside 0..1000000000");
    return {0, count.value};
}

Range from_to(Int first, Int last) { return {first.value, times(last - (first - 1)).length}; }

// Rounds that read nothing are limited, so that the size of the file bounds the work.
void pass_idly() {
    static int idle = 0;
    require(++idle <= 1'000'000, "more than 1000000 rounds are empty");
}

Range grid_rows(Int height, Int width) {
    times(width);
    return times(height);
}

// Counts what comes before an ending.
struct Tally {
    std::string name;
    Int fewest, most, count = 0;

    void add() {
        count = count + 1;
        if (count > most) reject(name + " is above " + show(most));
    }

    Int finish() const {
        require_within(name, " is ", count, fewest, most);
        return count;
    }
};
