// Trusts a polynomial hash modulo 2^64, under which Thue-Morse words collide for every odd base.
#include <iostream>
#include <string>
#include <vector>

const unsigned long long BASE = 131;

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::string text, pattern;
    std::cin >> text >> pattern;
    int n = text.size(), m = pattern.size(), count = 0;
    unsigned long long wanted = 0, power = 1;
    for (char letter : pattern) {
        wanted = wanted * BASE + letter;
        power *= BASE;
    }
    std::vector<unsigned long long> prefix(n + 1);
    for (int i = 0; i < n; i++) prefix[i + 1] = prefix[i] * BASE + text[i];
    for (int i = 0; i + m <= n; i++) {
        if (prefix[i + m] - prefix[i] * power == wanted) count++;
    }
    std::cout << count << '\n';
}
