// Uses one value for both unknown and unreachable, so dead ends are searched again and again.
#include <algorithm>
#include <iostream>
#include <vector>

int n;
std::vector<std::vector<int>> flights;
std::vector<int> memo;

int longest(int city) {
    if (city == n) return 1;
    if (memo[city] != 0) return memo[city];
    int best = 0;
    for (int to : flights[city]) {
        int rest = longest(to);
        if (rest > 0) best = std::max(best, rest + 1);
    }
    return memo[city] = best;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int m;
    std::cin >> n >> m;
    flights.resize(n + 1);
    while (m--) {
        int from, to;
        std::cin >> from >> to;
        flights[from].push_back(to);
    }
    memo.assign(n + 1, 0);
    int cities = longest(1);
    if (cities > 0) std::cout << cities << '\n';
    else std::cout << "IMPOSSIBLE\n";
}
