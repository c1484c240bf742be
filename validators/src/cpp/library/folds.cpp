// Folds.

Range steps(Int first, Int last) {
    const __int128 length = last < first ? 0 : last.value - first.value + 1;
    fold_steps += length;
    if (fold_steps > BILLION) reject("a formula takes more than 1000000000 steps");
    return {first.value, length};
}

template <class Steps, class Body>
bool for_all(Steps counters, Body body) {
    for (Int counter : counters) {
        if (!body(counter)) return false;
    }
    return true;
}

template <class Steps, class Body>
bool for_any(Steps counters, Body body) {
    return !for_all(counters, [&](Int counter) { return !body(counter); });
}

template <class Steps, class Body>
Int sum_of(Steps counters, Body body) {
    Int sum;
    for (Int counter : counters) sum = sum + body(counter);
    return sum;
}

template <class Body>
Int min_of(Range counters, Body body) {
    if (counters.length == 0) reject("a formula takes the min or max of nothing");
    Int least = LARGEST;
    for (Int counter : counters) least = smaller(least, body(counter));
    return least;
}

template <class Body>
Int max_of(Range counters, Body body) {
    return -min_of(counters, [&](Int counter) { return -Int(body(counter)); });
}

// Works a fold out again only if one of its inputs has changed. Each lambda has a type of its own,
// and so has its own static variables.
template <class Compute>
const auto& remembered(std::initializer_list<Int> inputs, Compute fold) {
    static bool is_known = false;
    static std::vector<Int> last_inputs;
    static decltype(fold()) result;
    if (!is_known || !std::equal(inputs.begin(), inputs.end(), last_inputs.begin())) {
        result = fold();
        last_inputs = inputs;
        is_known = true;
    }
    return result;
}

enum class Fold { All, Any, Sum, Min, Max };

// A fold whose end moves on, such as a prefix sum. While its inputs and its start stay the same,
// `terms` gets only the counters that are new.
template <class Terms>
auto running(Fold fold, std::initializer_list<Int> inputs, Int first, Int last, Terms terms) {
    using Result = decltype(terms(first, last));
    static std::vector<Int> last_inputs;
    static Int start = 1, end = 0;
    static Int result;
    if (last < first) return terms(first, last);
    if (end < start || first != start || last < end || !std::equal(inputs.begin(), inputs.end(), last_inputs.begin())) {
        result = terms(first, last);
        last_inputs = inputs;
    } else if (end < last && !(fold == Fold::All && result == 0) && !(fold == Fold::Any && result == 1)) {
        const Int more = terms(end + 1, last);
        if (fold == Fold::Sum) result = result + more;
        else result = fold == Fold::All || fold == Fold::Min ? smaller(result, more) : larger(result, more);
    }
    start = first, end = last;
    return Result(result.value);
}

struct Tallied {
    std::vector<Int> values;

    Int add(Int value) {
        values.push_back(value);
        return 1;
    }
};

// How many of the values that `visit` adds equal the one that is sought. They are collected again
// only if one of the inputs has changed.
template <class Sought, class Visit>
Int occurrences(Sought sought, std::initializer_list<Int> inputs, Visit visit) {
    const auto& values = remembered(inputs, [&] {
        Tallied tallied;
        visit(tallied);
        std::sort(tallied.values.begin(), tallied.values.end());
        return tallied.values;
    });
    if (values.empty()) return 0;
    const auto equal = std::equal_range(values.begin(), values.end(), Int(sought()));
    return equal.second - equal.first;
}
