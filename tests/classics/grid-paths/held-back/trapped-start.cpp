// Counts one path to the first cell even when it is a trap.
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
    std::vector<std::vector<long long>> ways(n, std::vector<long long>(n));
    ways[0][0] = 1;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            if (cells[r][c] == '*') continue;
            if (r > 0) ways[r][c] += ways[r - 1][c];
            if (c > 0) ways[r][c] += ways[r][c - 1];
            ways[r][c] %= MOD;
        }
    std::cout << ways[n - 1][n - 1] << '\n';
}
