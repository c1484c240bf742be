// Gives every free cell of the first row and column one path, even behind a trap.
#include <iostream>
#include <string>
#include <vector>

const int MOD = 1'000'000'007;

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::cin >> n;
    std::vector<std::string> cells(n);
    for (auto &row : cells) std::cin >> row;
    if (cells[0][0] == '*') {
        std::cout << "0\n";
        return 0;
    }
    std::vector<std::vector<int>> ways(n, std::vector<int>(n));
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            if (cells[r][c] == '*') continue;
            ways[r][c] = r == 0 || c == 0 ? 1 : (ways[r - 1][c] + ways[r][c - 1]) % MOD;
        }
    std::cout << ways[n - 1][n - 1] << '\n';
}
