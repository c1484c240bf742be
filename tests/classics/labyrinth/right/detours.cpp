// Counts only the steps up or left, with a deque: each of them makes the way two steps longer.
#include <climits>
#include <deque>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

const int DOWN[] = {1, -1, 0, 0}, RIGHT[] = {0, 0, 1, -1};

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int h, w;
    std::cin >> h >> w;
    std::vector<std::string> maze(h);
    for (std::string& row : maze) std::cin >> row;
    std::vector<std::vector<int>> detours(h, std::vector<int>(w, INT_MAX));
    std::deque<std::pair<int, int>> open{{0, 0}};
    detours[0][0] = 0;
    while (!open.empty()) {
        auto [row, column] = open.front();
        open.pop_front();
        for (int d = 0; d < 4; d++) {
            int r = row + DOWN[d], c = column + RIGHT[d];
            if (r < 0 || r >= h || c < 0 || c >= w || maze[r][c] == '#') continue;
            bool backwards = r < row || c < column;
            if (detours[row][column] + backwards >= detours[r][c]) continue;
            detours[r][c] = detours[row][column] + backwards;
            if (backwards) {
                open.emplace_back(r, c);
            } else {
                open.emplace_front(r, c);
            }
        }
    }
    int least = detours[h - 1][w - 1];
    std::cout << (least == INT_MAX ? -1 : h + w - 2 + 2 * least) << '\n';
}
