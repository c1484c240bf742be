// Starts from a vertex of degree one, which a tree of one vertex does not have.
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
    std::vector<int> leaves;
    for (int v = 1; v <= n; v++)
        if (adjacent[v].size() == 1) leaves.push_back(v);
    auto first = distances(leaves[0]);
    auto second = distances(std::max_element(first.begin(), first.end()) - first.begin());
    std::cout << *std::max_element(second.begin(), second.end()) << '\n';
}
