// Memoised recursion on the paths from each cell to the goal.
#include <iostream>
#include <string>
#include <vector>

const int MOD = 1'000'000'007;
int n;
std::vector<std::string> cells;
std::vector<std::vector<int>> memo;

int paths(int r, int c) {
    if (r == n || c == n || cells[r][c] == '*') return 0;
    if (r == n - 1 && c == n - 1) return 1;
    if (memo[r][c] != -1) return memo[r][c];
    return memo[r][c] = (paths(r + 1, c) + paths(r, c + 1)) % MOD;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::cin >> n;
    cells.resize(n);
    for (auto &row : cells) std::cin >> row;
    memo.assign(n, std::vector<int>(n, -1));
    std::cout << paths(0, 0) << '\n';
}
