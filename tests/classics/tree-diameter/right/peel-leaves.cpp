// Removes the leaves layer by layer until only the centre is left.
#include <iostream>
#include <vector>

std::vector<std::vector<int>> adjacent;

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
    std::vector<int> degree(n + 1), leaves;
    for (int v = 1; v <= n; v++) {
        degree[v] = adjacent[v].size();
        if (degree[v] == 1) leaves.push_back(v);
    }
    int left = n, layers = 0;
    for (; left > 2; layers++) {
        left -= leaves.size();
        std::vector<int> inner;
        for (int leaf : leaves)
            for (int next : adjacent[leaf])
                if (--degree[next] == 1) inner.push_back(next);
        leaves = inner;
    }
    std::cout << 2 * layers + left - 1 << '\n';
}
