// Finds how far each suffix of the pattern followed by the text agrees with its start.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::string text, pattern;
    std::cin >> text >> pattern;
    std::string joined = pattern + text;
    int n = joined.size(), m = pattern.size(), count = 0;
    std::vector<int> z(n);
    for (int i = 1, left = 0, right = 0; i < n; i++) {
        if (i < right) z[i] = std::min(right - i, z[i - left]);
        while (i + z[i] < n && joined[z[i]] == joined[i + z[i]]) z[i]++;
        if (i + z[i] > right) {
            left = i;
            right = i + z[i];
        }
        if (i >= m && z[i] >= m) count++;
    }
    std::cout << count << '\n';
}
