// Memoised recursion that removes the last digit.
#include <iostream>
#include <map>
#include <utility>

std::map<std::pair<long long, int>, long long> memo;

// The count of such numbers from 1 to the limit that do not end in the banned digit.
long long positive(long long limit, int banned) {
    if (limit <= 0) return 0;
    if (memo.count({limit, banned})) return memo[{limit, banned}];
    long long count = 0;
    for (int digit = 0; digit <= 9 && digit <= limit; digit++)
        if (digit != banned) count += (digit > 0) + positive((limit - digit) / 10, digit);
    return memo[{limit, banned}] = count;
}

long long up_to(long long limit) { return limit < 0 ? 0 : 1 + positive(limit, -1); }

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    long long a, b;
    std::cin >> a >> b;
    std::cout << up_to(b) - up_to(a - 1) << '\n';
}
