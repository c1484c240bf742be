// Counts the earlier prefix sums in an ordered map, O(N log N).
#include <iostream>
#include <map>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    long long target;
    std::cin >> n >> target;
    std::map<long long, int> seen{{0, 1}};
    long long sum = 0, answer = 0;
    for (int i = 0; i < n; i++) {
        int value;
        std::cin >> value;
        sum += value;
        auto found = seen.find(sum - target);
        if (found != seen.end()) answer += found->second;
        seen[sum]++;
    }
    std::cout << answer << '\n';
}
