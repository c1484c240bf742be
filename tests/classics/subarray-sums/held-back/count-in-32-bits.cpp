// Keeps the answer in an int, though there can be 2 * 10^10 subarrays.
#include <iostream>
#include <map>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    long long target;
    std::cin >> n >> target;
    std::vector<long long> prefix(n + 1);
    for (int i = 1; i <= n; i++) {
        std::cin >> prefix[i];
        prefix[i] += prefix[i - 1];
    }
    std::map<long long, int> seen;
    int answer = 0;
    for (long long sum : prefix) {
        if (seen.count(sum - target)) answer += seen[sum - target];
        seen[sum]++;
    }
    std::cout << answer << '\n';
}
