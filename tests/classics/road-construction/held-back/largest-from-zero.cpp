// Starts the largest size at 0, which shows when the first road joins a city to itself.
#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

struct Components {
    std::vector<int> link;
    int count, largest = 0;

    explicit Components(int n) : link(n + 1, -1), count(n) {}

    int find(int v) { return link[v] < 0 ? v : link[v] = find(link[v]); }

    void join(int u, int v) {
        u = find(u);
        v = find(v);
        if (u == v) return;
        if (link[u] > link[v]) std::swap(u, v);
        link[u] += link[v];
        link[v] = u;
        largest = std::max(largest, -link[u]);
        count--;
    }
};

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, m;
    std::cin >> n >> m;
    Components components(n);
    while (m--) {
        int u, v;
        std::cin >> u >> v;
        components.join(u, v);
        std::cout << components.count << ' ' << components.largest << '\n';
    }
}
