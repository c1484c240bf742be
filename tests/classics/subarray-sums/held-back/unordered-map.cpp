// Uses unordered_map with the default hash, which is quadratic when the prefix sums share a bucket.
#include <iostream>
#include <unordered_map>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    long long target;
    std::cin >> n >> target;
    std::unordered_map<long long, int> seen;
    seen[0] = 1;
    long long sum = 0, answer = 0;
    for (int i = 0; i < n; i++) {
        int value;
        std::cin >> value;
        sum += value;
        answer += seen[sum - target];
        seen[sum]++;
    }
    std::cout << answer << '\n';
}
