// Knuth-Morris-Pratt, in linear time.
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::string text, pattern;
    std::cin >> text >> pattern;
    std::string joined = pattern + '#' + text;
    std::vector<int> border(joined.size());
    int count = 0;
    for (int i = 1, matched = 0; i < int(joined.size()); i++) {
        while (matched > 0 && joined[i] != joined[matched]) matched = border[matched - 1];
        if (joined[i] == joined[matched]) matched++;
        border[i] = matched;
        if (matched == int(pattern.size())) count++;
    }
    std::cout << count << '\n';
}
