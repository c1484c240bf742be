// Adds up the products of all machines without stopping at the target, so the count overflows.
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    long long target;
    std::cin >> n >> target;
    std::vector<long long> times(n);
    for (auto &time : times) std::cin >> time;
    long long low = 1, high = 1'000'000'000'000'000'000;
    while (low < high) {
        long long middle = (low + high) / 2, made = 0;
        for (long long time : times) {
            made += middle / time;
        }
        if (made >= target) high = middle;
        else low = middle + 1;
    }
    std::cout << low << '\n';
}
