// Searches again from every deepest vertex, which is quadratic when many tie.
#include <algorithm>
#include <iostream>
#include <vector>

std::vector<std::vector<int>> adjacent;

std::vector<int> distances(int start) {
    std::vector<int> distance(adjacent.size(), -1), order{start};
    distance[start] = 0;
    for (unsigned i = 0; i < order.size(); i++)
        for (int next : adjacent[order[i]])
            if (distance[next] < 0) {
                distance[next] = distance[order[i]] + 1;
                order.push_back(next);
            }
    return distance;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::cin >> n;
    adjacent.resize(n + 1);
    for (int i = 1; i < n; i++) {
        int u, v;
        std::cin >> u >> v;
        adjacent[u].push_back(v);
        adjacent[v].push_back(u);
    }
    auto first = distances(1);
    int depth = *std::max_element(first.begin(), first.end()), best = 0;
    for (int v = 1; v <= n; v++) {
        if (first[v] != depth) continue;
        auto second = distances(v);
        best = std::max(best, *std::max_element(second.begin(), second.end()));
    }
    std::cout << best << '\n';
}
