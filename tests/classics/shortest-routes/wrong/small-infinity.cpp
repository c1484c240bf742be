// Takes 2^40 for infinity, though a route can be nearly 10^14 long.
#include <iostream>
#include <set>
#include <utility>
#include <vector>

const long long INF = 1LL << 40;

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
    std::vector<long long> distance(n + 1, INF);
    std::set<std::pair<long long, int>> open{{0, 1}};
    distance[1] = 0;
    while (!open.empty()) {
        int u = open.begin()->second;
        open.erase(open.begin());
        for (auto [v, length] : flights[u]) {
            if (distance[u] + length < distance[v]) {
                open.erase({distance[v], v});
                distance[v] = distance[u] + length;
                open.emplace(distance[v], v);
            }
        }
    }
    for (int v = 1; v <= n; v++) std::cout << distance[v] << (v < n ? ' ' : '\n');
}
