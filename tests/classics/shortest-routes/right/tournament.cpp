// Settles the nearest city, found by a tournament tree over the cities in place of a heap.
#include <climits>
#include <iostream>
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
    // City 0 is infinitely far, and stands for an empty place.
    std::vector<int> winner(2 * n + 2);
    auto place = [&](int city, int entrant) {
        int node = n + 1 + city;
        winner[node] = entrant;
        for (node /= 2; node > 0; node /= 2) {
            int left = winner[2 * node], right = winner[2 * node + 1];
            winner[node] = distance[left] < distance[right] ? left : right;
        }
    };
    distance[1] = 0;
    place(1, 1);
    while (int u = winner[1]) {
        place(u, 0);
        for (auto [v, length] : flights[u]) {
            if (distance[u] + length < distance[v]) {
                distance[v] = distance[u] + length;
                place(v, v);
            }
        }
    }
    for (int v = 1; v <= n; v++) std::cout << distance[v] << (v < n ? ' ' : '\n');
}
