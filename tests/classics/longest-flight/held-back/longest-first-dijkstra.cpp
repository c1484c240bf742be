// Runs Dijkstra's algorithm with the longest route first, which expands cities many times.
#include <iostream>
#include <queue>
#include <utility>
#include <vector>

int n;
std::vector<std::vector<int>> flights;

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
    std::vector<int> cities(n + 1);
    std::priority_queue<std::pair<int, int>> pending;
    cities[1] = 1;
    pending.push({1, 1});
    while (!pending.empty()) {
        auto [count, city] = pending.top();
        pending.pop();
        if (count < cities[city]) continue;
        for (int to : flights[city])
            if (count + 1 > cities[to]) {
                cities[to] = count + 1;
                pending.push({count + 1, to});
            }
    }
    if (cities[n] > 0) std::cout << cities[n] << '\n';
    else std::cout << "IMPOSSIBLE\n";
}
