// Climbs one boss at a time, which takes O(NQ) in a deep company.
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n >> q;
    std::vector<int> boss(n + 1), depth(n + 1);
    for (int v = 2; v <= n; v++) {
        std::cin >> boss[v];
        depth[v] = depth[boss[v]] + 1;
    }
    while (q--) {
        int a, b;
        std::cin >> a >> b;
        while (depth[a] > depth[b]) a = boss[a];
        while (depth[b] > depth[a]) b = boss[b];
        while (a != b) {
            a = boss[a];
            b = boss[b];
        }
        std::cout << a << '\n';
    }
}
