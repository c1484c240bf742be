// Uses Bellman-Ford with a queue, which takes O(NM) when distances improve many times.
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
    std::vector<bool> waiting(n + 1);
    std::queue<int> queue;
    distance[1] = 0;
    queue.push(1);
    while (!queue.empty()) {
        int u = queue.front();
        queue.pop();
        waiting[u] = false;
        for (auto [v, length] : flights[u]) {
            if (distance[u] + length >= distance[v]) continue;
            distance[v] = distance[u] + length;
            if (!waiting[v]) {
                waiting[v] = true;
                queue.push(v);
            }
        }
    }
    for (int v = 1; v <= n; v++) std::cout << distance[v] << (v < n ? ' ' : '\n');
}
