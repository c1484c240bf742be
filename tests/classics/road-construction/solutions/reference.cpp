// Union-find by size with path halving.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <utility>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, m;
    std::cin >> n >> m;
    std::vector<int> parent(n + 1), size(n + 1, 1);
    std::iota(parent.begin(), parent.end(), 0);
    auto find = [&](int v) {
        while (parent[v] != v) v = parent[v] = parent[parent[v]];
        return v;
    };
    int components = n, largest = 1;
    while (m--) {
        int u, v;
        std::cin >> u >> v;
        u = find(u);
        v = find(v);
        if (u != v) {
            if (size[u] < size[v]) std::swap(u, v);
            parent[v] = u;
            size[u] += size[v];
            largest = std::max(largest, size[u]);
            components--;
        }
        std::cout << components << ' ' << largest << '\n';
    }
}
