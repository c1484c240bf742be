// Expands around every centre, which is quadratic when long palindromes overlap.
#include <algorithm>
#include <iostream>
#include <string>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::string s;
    std::cin >> n >> s;
    int best = 1;
    for (int centre = 0; centre < 2 * n - 1; centre++) {
        int left = centre / 2, right = (centre + 1) / 2;
        while (left >= 0 && right < n && s[left] == s[right]) left--, right++;
        best = std::max(best, right - left - 1);
    }
    std::cout << best << '\n';
}
