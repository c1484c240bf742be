// Stores every employee's whole chain of bosses, which takes quadratic memory in a deep company.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n >> q;
    std::vector<std::vector<int>> chain(n + 1);
    chain[1] = {1};
    for (int v = 2; v <= n; v++) {
        int boss;
        std::cin >> boss;
        chain[v] = chain[boss];
        chain[v].push_back(v);
    }
    while (q--) {
        int a, b;
        std::cin >> a >> b;
        int low = 0, high = std::min(chain[a].size(), chain[b].size());
        while (high - low > 1) {
            int middle = (low + high) / 2;
            if (chain[a][middle] == chain[b][middle]) {
                low = middle;
            } else {
                high = middle;
            }
        }
        std::cout << chain[a][low] << '\n';
    }
}
