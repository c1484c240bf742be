// Starts just below the time that the combined rate gives, then takes the last products from a heap.
#include <iostream>
#include <queue>
#include <utility>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    long long target;
    std::cin >> n >> target;
    std::vector<long long> times(n);
    for (auto &time : times) std::cin >> time;
    long double rate = 0;
    for (long long time : times) rate += 1.0L / time;
    long long now = target / rate * (1 - 1e-12L), made = 0;
    std::priority_queue<std::pair<long long, long long>> next;
    for (long long time : times) {
        made += now / time;
        next.push({-(now / time + 1) * time, time});
    }
    for (; made < target; made++) {
        auto [negated, time] = next.top();
        next.pop();
        now = -negated;
        next.push({negated - time, time});
    }
    std::cout << now << '\n';
}
