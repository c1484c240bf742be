// Backtracks with a fractional bound, which prunes nothing when values are in proportion to weights.
#include <algorithm>
#include <iostream>
#include <vector>

struct Item {
    long long weight, value;
};

std::vector<Item> items;
long long best = 0;

long long bound(int next, long long room) {
    long long value = 0;
    for (int i = next; i < int(items.size()); i++) {
        if (items[i].weight > room) return value + items[i].value * room / items[i].weight;
        room -= items[i].weight;
        value += items[i].value;
    }
    return value;
}

void search(int next, long long room, long long value) {
    best = std::max(best, value);
    if (value + bound(next, room) <= best) return;
    if (items[next].weight <= room) search(next + 1, room - items[next].weight, value + items[next].value);
    search(next + 1, room, value);
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, capacity;
    std::cin >> n >> capacity;
    items.resize(n);
    for (Item& item : items) std::cin >> item.weight >> item.value;
    std::sort(items.begin(), items.end(), [](Item a, Item b) { return a.value * b.weight > b.value * a.weight; });
    search(0, capacity, 0);
    std::cout << best << '\n';
}
