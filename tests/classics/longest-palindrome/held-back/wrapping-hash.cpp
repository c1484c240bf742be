// Compares polynomial hashes modulo 2^64, which collide on Thue-Morse words.
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::string s;
    std::cin >> n >> s;
    std::vector<unsigned long long> power(n + 1, 1), forward(n + 1), backward(n + 1);
    for (int i = 0; i < n; i++) {
        power[i + 1] = power[i] * 131;
        forward[i + 1] = forward[i] * 131 + s[i];
        backward[n - i - 1] = backward[n - i] * 131 + s[n - i - 1];
    }
    auto palindrome = [&](int from, int to) {
        if (from < 0) return false;
        auto shift = power[to - from];
        return forward[to] - forward[from] * shift == backward[from] - backward[to] * shift;
    };
    int best = 0;
    for (int to = 1; to <= n; to++) {
        if (palindrome(to - best - 2, to)) best += 2;
        else if (palindrome(to - best - 1, to)) best++;
    }
    std::cout << best << '\n';
}
