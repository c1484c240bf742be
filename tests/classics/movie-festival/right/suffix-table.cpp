// Dynamic programming over the movies by start: either skip one, or watch it and jump past its end.
#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::cin >> n;
    std::vector<std::pair<int, int>> movies(n);
    for (auto& [start, end] : movies) std::cin >> start >> end;
    std::sort(movies.begin(), movies.end());
    std::vector<int> best(n + 1);
    for (int i = n - 1; i >= 0; i--) {
        auto next = std::lower_bound(movies.begin(), movies.end(), std::make_pair(movies[i].second, 0));
        best[i] = std::max(best[i + 1], 1 + best[next - movies.begin()]);
    }
    std::cout << best[0] << '\n';
}
