// Dijkstra's algorithm with a binary heap, O(M log M).
#include <climits>
#include <functional>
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
    std::vector<long long> distance(n + 1, LLONG_MAX);
    using Entry = std::pair<long long, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap;
    distance[1] = 0;
    heap.emplace(0, 1);
    while (!heap.empty()) {
        auto [reached, u] = heap.top();
        heap.pop();
        if (reached != distance[u]) continue;
        for (auto [v, length] : flights[u]) {
            if (reached + length < distance[v]) {
                distance[v] = reached + length;
                heap.emplace(distance[v], v);
            }
        }
    }
    for (int v = 1; v <= n; v++) std::cout << distance[v] << (v < n ? ' ' : '\n');
}
