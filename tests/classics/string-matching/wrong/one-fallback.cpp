// Falls back only once, with if in place of while, when it builds the table of borders.
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::string text, pattern;
    std::cin >> text >> pattern;
    int m = pattern.size();
    std::vector<int> border(m);
    for (int i = 1, matched = 0; i < m; i++) {
        if (matched > 0 && pattern[i] != pattern[matched]) matched = border[matched - 1];
        if (pattern[i] == pattern[matched]) matched++;
        border[i] = matched;
    }
    int count = 0, matched = 0;
    for (char letter : text) {
        while (matched > 0 && letter != pattern[matched]) matched = border[matched - 1];
        if (letter == pattern[matched]) matched++;
        if (matched == m) {
            count++;
            matched = border[m - 1];
        }
    }
    std::cout << count << '\n';
}
