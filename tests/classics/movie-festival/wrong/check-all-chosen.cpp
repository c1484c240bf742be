// Compares each movie with every one chosen so far, which is quadratic when the answer is large.
#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::cin >> n;
    std::vector<std::pair<int, int>> movies(n), chosen;
    for (auto& [end, start] : movies) std::cin >> start >> end;
    std::sort(movies.begin(), movies.end());
    for (auto [end, start] : movies) {
        bool clash = false;
        for (int i = int(chosen.size()) - 1; i >= 0 && !clash; i--) {
            clash = start < chosen[i].second && chosen[i].first < end;
        }
        if (!clash) chosen.emplace_back(start, end);
    }
    std::cout << chosen.size() << '\n';
}
