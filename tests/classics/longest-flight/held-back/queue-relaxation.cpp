// Queues a city again whenever its route grows, which takes O(NM) time.
#include <iostream>
#include <queue>
#include <vector>

int n;
std::vector<std::vector<int>> flights;

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int m;
    std::cin >> n >> m;
    flights.resize(n + 1);
    while (m--) {
        int from, to;
        std::cin >> from >> to;
        flights[from].push_back(to);
    }
    std::vector<int> cities(n + 1);
    std::vector<bool> queued(n + 1);
    std::queue<int> pending;
    cities[1] = 1;
    pending.push(1);
    while (!pending.empty()) {
        int city = pending.front();
        pending.pop();
        queued[city] = false;
        for (int to : flights[city])
            if (cities[city] + 1 > cities[to]) {
                cities[to] = cities[city] + 1;
                if (!queued[to]) pending.push(to);
                queued[to] = true;
            }
    }
    if (cities[n] > 0) std::cout << cities[n] << '\n';
    else std::cout << "IMPOSSIBLE\n";
}
