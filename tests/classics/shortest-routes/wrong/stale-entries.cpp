// Never skips stale heap entries, so a city that improves often has its flights scanned each time.
#include <iostream>
#include <queue>
#include <utility>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, m;
    std::cin >> n >> m;
    std::vector<std::vector<std::pair<int, int>>> flights(n + 1);
    while (m--) {
        int u, v, length;
        std::cin >> u >> v >> length;
        flights[u].emplace_back(v, length);
    }
    std::vector<long long> distance(n + 1, 1e18);
    std::priority_queue<std::pair<long long, int>> heap;
    distance[1] = 0;
    heap.emplace(0, 1);
    while (!heap.empty()) {
        int u = heap.top().second;
        heap.pop();
        for (auto [v, length] : flights[u]) {
            if (distance[u] + length < distance[v]) {
                distance[v] = distance[u] + length;
                heap.emplace(-distance[v], v);
            }
        }
    }
    for (int v = 1; v <= n; v++) std::cout << distance[v] << (v < n ? ' ' : '\n');
}
