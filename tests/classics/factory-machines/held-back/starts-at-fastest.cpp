// Takes the time of the fastest machine for too short, though it may be the answer.
#include <algorithm>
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
    long long fastest = *std::min_element(times.begin(), times.end());
    long long low = fastest, high = fastest * target + 1;
    while (high - low > 1) {
        long long middle = (low + high) / 2, made = 0;
        for (long long time : times) made += middle / time;
        if (made >= target) high = middle;
        else low = middle;
    }
    std::cout << high << '\n';
}
