// Manacher's algorithm, O(N).
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::string s;
    std::cin >> n >> s;
    std::string spaced = "#";
    for (char letter : s) spaced += {letter, '#'};
    int size = spaced.size(), centre = 0, right = 0;
    std::vector<int> radius(size);
    for (int i = 0; i < size; i++) {
        int r = i < right ? std::min(right - i, radius[2 * centre - i]) : 0;
        while (i - r > 0 && i + r + 1 < size && spaced[i - r - 1] == spaced[i + r + 1]) r++;
        radius[i] = r;
        if (i + r > right) centre = i, right = i + r;
    }
    std::cout << *std::max_element(radius.begin(), radius.end()) << '\n';
}
