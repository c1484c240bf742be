// Keeps the differences of neighbours in Fenwick trees. Setting a range removes the non-zero ones inside it.
#include <iostream>
#include <map>

const int SIZE = 200002;
long long plain[SIZE], weighted[SIZE];
std::map<int, long long> steps;

void record(int position, long long change) {
    for (int i = position; i < SIZE; i += i & -i) {
        plain[i] += change;
        weighted[i] += change * (position - 1);
    }
}

void add(int l, int r, long long change) {
    record(l, change);
    record(r + 1, -change);
    steps[l] += change;
    steps[r + 1] -= change;
}

long long prefix(int length) {
    long long sum = 0;
    for (int i = length; i > 0; i -= i & -i) sum += plain[i] * length - weighted[i];
    return sum;
}

void assign(int l, int r, long long value) {
    long long removed = 0;
    for (auto step = steps.upper_bound(l); step != steps.end() && step->first <= r; step = steps.erase(step)) {
        record(step->first, -step->second);
        removed += step->second;
    }
    record(r + 1, removed);
    steps[r + 1] += removed;
    add(l, r, value - (prefix(l) - prefix(l - 1)));
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n >> q;
    for (int i = 1, previous = 0, value; i <= n; i++, previous = value) {
        std::cin >> value;
        record(i, value - previous);
        steps.emplace_hint(steps.end(), i, value - previous);
    }
    while (q--) {
        int kind, l, r, x = 0;
        std::cin >> kind >> l >> r;
        if (kind != 3) std::cin >> x;
        if (kind == 1) add(l, r, x);
        if (kind == 2) assign(l, r, x);
        if (kind == 3) std::cout << prefix(r) - prefix(l - 1) << '\n';
    }
}
