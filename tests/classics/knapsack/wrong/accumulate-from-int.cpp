// When everything fits, adds up the values with std::accumulate from the int 0, which overflows.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, capacity;
    std::cin >> n >> capacity;
    std::vector<long long> weight(n), value(n);
    for (int i = 0; i < n; i++) std::cin >> weight[i] >> value[i];
    if (std::accumulate(weight.begin(), weight.end(), 0) <= capacity) {
        std::cout << std::accumulate(value.begin(), value.end(), 0) << '\n';
        return 0;
    }
    std::vector<long long> best(capacity + 1);
    for (int i = 0; i < n; i++) {
        for (int room = capacity; room >= weight[i]; room--) {
            best[room] = std::max(best[room], best[room - weight[i]] + value[i]);
        }
    }
    std::cout << best[capacity] << '\n';
}
