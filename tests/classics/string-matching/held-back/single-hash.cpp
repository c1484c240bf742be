// Trusts one hash with base 31 modulo 10^9 + 7, so a colliding window counts as a match.
#include <iostream>
#include <string>

const long long BASE = 31, MOD = 1'000'000'007;

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::string text, pattern;
    std::cin >> text >> pattern;
    int n = text.size(), m = pattern.size(), count = 0;
    long long wanted = 0, window = 0, power = 1;
    for (char letter : pattern) {
        wanted = (wanted * BASE + letter - 'a' + 1) % MOD;
        power = power * BASE % MOD;
    }
    for (int i = 0; i < n; i++) {
        window = (window * BASE + text[i] - 'a' + 1) % MOD;
        if (i >= m) window = (window + (MOD - power) * (text[i - m] - 'a' + 1)) % MOD;
        if (i >= m - 1 && window == wanted) count++;
    }
    std::cout << count << '\n';
}
