// Breadth-first search, O(HW).
#include <iostream>
#include <queue>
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
    std::vector<std::vector<int>> steps(h, std::vector<int>(w, -1));
    std::queue<std::pair<int, int>> queue;
    steps[0][0] = 0;
    queue.emplace(0, 0);
    while (!queue.empty()) {
        auto [row, column] = queue.front();
        queue.pop();
        for (int d = 0; d < 4; d++) {
            int r = row + DOWN[d], c = column + RIGHT[d];
            if (r < 0 || r >= h || c < 0 || c >= w || maze[r][c] == '#' || steps[r][c] != -1) continue;
            steps[r][c] = steps[row][column] + 1;
            queue.emplace(r, c);
        }
    }
    std::cout << steps[h - 1][w - 1] << '\n';
}
