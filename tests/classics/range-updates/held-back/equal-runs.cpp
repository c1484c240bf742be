// Walks over runs of equal values, which is fast only while wide assignments keep merging them.
#include <iostream>
#include <iterator>
#include <map>

std::map<int, long long> runs;

std::map<int, long long>::iterator split(int position) {
    auto run = std::prev(runs.upper_bound(position));
    return runs.emplace(position, run->second).first;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n >> q;
    for (int i = 1; i <= n; i++) std::cin >> runs[i];
    runs[n + 1] = 0;
    while (q--) {
        int kind, l, r, x = 0;
        std::cin >> kind >> l >> r;
        if (kind != 3) std::cin >> x;
        auto first = split(l), last = split(r + 1);
        if (kind == 1) {
            for (auto run = first; run != last; ++run) run->second += x;
        } else if (kind == 2) {
            runs.erase(first, last);
            runs[l] = x;
        } else {
            long long sum = 0;
            for (auto run = first; run != last; ++run) sum += run->second * (std::next(run)->first - run->first);
            std::cout << sum << '\n';
        }
    }
}
