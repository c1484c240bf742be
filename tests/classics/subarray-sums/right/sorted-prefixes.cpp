// Sorts the prefix sums with their positions, and counts the partners of each by binary search.
#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    long long target;
    std::cin >> n >> target;
    std::vector<std::pair<long long, int>> prefixes(n + 1);
    for (int i = 1; i <= n; i++) {
        int value;
        std::cin >> value;
        prefixes[i] = {prefixes[i - 1].first + value, i};
    }
    std::sort(prefixes.begin(), prefixes.end());
    auto rank = [&](long long sum, int position) {
        return std::lower_bound(prefixes.begin(), prefixes.end(), std::make_pair(sum, position)) - prefixes.begin();
    };
    long long answer = 0;
    for (auto [sum, position] : prefixes) answer += rank(sum - target, position) - rank(sum - target, 0);
    std::cout << answer << '\n';
}
