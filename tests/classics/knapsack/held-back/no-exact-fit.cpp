// Takes an item only if it is lighter than the room left, so it never fills the knapsack exactly.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, capacity;
    std::cin >> n >> capacity;
    std::vector<long long> previous(capacity + 1), current(capacity + 1);
    for (int i = 0; i < n; i++) {
        int weight, value;
        std::cin >> weight >> value;
        for (int room = 0; room <= capacity; room++) {
            current[room] = previous[room];
            if (weight < room) current[room] = std::max(current[room], previous[room - weight] + value);
        }
        previous.swap(current);
    }
    std::cout << previous[capacity] << '\n';
}
