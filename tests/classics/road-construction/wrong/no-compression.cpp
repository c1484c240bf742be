// Hangs the higher root under the lower and never compresses paths, so chains can grow to length N.
#include <algorithm>
#include <iostream>
#include <utility>

int parent[100005], members[100005];

int find(int v) { return parent[v] == v ? v : find(parent[v]); }

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, m;
    std::cin >> n >> m;
    for (int v = 1; v <= n; v++) {
        parent[v] = v;
        members[v] = 1;
    }
    int components = n, largest = 1;
    while (m--) {
        int u, v;
        std::cin >> u >> v;
        u = find(u);
        v = find(v);
        if (u != v) {
            if (u > v) std::swap(u, v);
            parent[v] = u;
            members[u] += members[v];
            largest = std::max(largest, members[u]);
            components--;
        }
        std::cout << components << ' ' << largest << '\n';
    }
}
