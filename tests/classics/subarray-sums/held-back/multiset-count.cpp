// Calls multiset::count, which takes time in proportion to the number of matches.
#include <iostream>
#include <set>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    long long target;
    std::cin >> n >> target;
    std::multiset<long long> seen{0};
    long long sum = 0, answer = 0;
    while (n--) {
        int value;
        std::cin >> value;
        sum += value;
        answer += seen.count(sum - target);
        seen.insert(sum);
    }
    std::cout << answer << '\n';
}
