// The longest route to each city, in topological order.
#include <algorithm>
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
    std::vector<int> waiting(n + 1), cities(n + 1);
    for (auto &targets : flights)
        for (int to : targets) waiting[to]++;
    std::queue<int> ready;
    for (int city = 1; city <= n; city++)
        if (waiting[city] == 0) ready.push(city);
    cities[1] = 1;
    while (!ready.empty()) {
        int city = ready.front();
        ready.pop();
        for (int to : flights[city]) {
            if (cities[city] > 0) cities[to] = std::max(cities[to], cities[city] + 1);
            if (--waiting[to] == 0) ready.push(to);
        }
    }
    if (cities[n] > 0) std::cout << cities[n] << '\n';
    else std::cout << "IMPOSSIBLE\n";
}
