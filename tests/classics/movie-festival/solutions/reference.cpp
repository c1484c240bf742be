// Always takes the movie that ends first, O(N log N).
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
    for (auto& [end, start] : movies) std::cin >> start >> end;
    std::sort(movies.begin(), movies.end());
    int watched = 0, now = 0;
    for (auto [end, start] : movies) {
        if (start >= now) {
            watched++;
            now = end;
        }
    }
    std::cout << watched << '\n';
}
