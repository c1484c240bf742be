// Records a prefix sum before looking up its partner, so it counts empty subarrays when X is 0.
#include <iostream>
#include <map>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    long long target;
    std::cin >> n >> target;
    std::map<long long, long long> seen;
    seen[0] = 1;
    long long sum = 0, answer = 0;
    for (int i = 0; i < n; i++) {
        long long value;
        std::cin >> value;
        sum += value;
        seen[sum]++;
        if (auto found = seen.find(sum - target); found != seen.end()) answer += found->second;
    }
    std::cout << answer << '\n';
}
