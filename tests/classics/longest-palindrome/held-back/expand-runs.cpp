// Expands around each run of equal letters, which is still quadratic on periodic words.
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
    for (int start = 0; start < n;) {
        int left = start - 1, right = start;
        while (right < n && s[right] == s[start]) right++;
        start = right;
        while (left >= 0 && right < n && s[left] == s[right]) left--, right++;
        best = std::max(best, right - left - 1);
    }
    std::cout << best << '\n';
}
