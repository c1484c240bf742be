// The answer is the least boss among the employees between the two in preorder, from a sparse table.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n >> q;
    std::vector<int> boss(n + 1), size(n + 1, 1), position(n + 1), vacant(n + 1, 1);
    for (int v = 2; v <= n; v++) std::cin >> boss[v];
    for (int v = n; v >= 2; v--) size[boss[v]] += size[v];
    std::vector<std::vector<int>> least(18, std::vector<int>(n));
    for (int v = 2; v <= n; v++) {
        position[v] = vacant[boss[v]];
        vacant[boss[v]] += size[v];
        vacant[v] = position[v] + 1;
        least[0][position[v]] = boss[v];
    }
    for (int k = 1; k < 18; k++) {
        for (int i = 0; i + (1 << k) <= n; i++)
            least[k][i] = std::min(least[k - 1][i], least[k - 1][i + (1 << (k - 1))]);
    }
    while (q--) {
        int a, b;
        std::cin >> a >> b;
        if (a != b) {
            auto [low, high] = std::minmax(position[a], position[b]);
            int k = 31 - __builtin_clz(high - low);
            a = std::min(least[k][low + 1], least[k][high + 1 - (1 << k)]);
        }
        std::cout << a << '\n';
    }
}
