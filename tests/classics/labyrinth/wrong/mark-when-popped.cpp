// Marks a cell only when it leaves the queue, so open areas fill the queue with exponentially many copies.
#include <iostream>
#include <queue>
#include <string>
#include <vector>

const int DOWN[] = {1, -1, 0, 0}, RIGHT[] = {0, 0, 1, -1};

struct State {
    int row, column, steps;
};

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int h, w;
    std::cin >> h >> w;
    std::vector<std::string> maze(h);
    for (std::string& row : maze) std::cin >> row;
    std::queue<State> queue;
    queue.push({0, 0, 0});
    while (!queue.empty()) {
        auto [row, column, steps] = queue.front();
        queue.pop();
        if (row == h - 1 && column == w - 1) {
            std::cout << steps << '\n';
            return 0;
        }
        maze[row][column] = '#';
        for (int d = 0; d < 4; d++) {
            int r = row + DOWN[d], c = column + RIGHT[d];
            if (r >= 0 && r < h && c >= 0 && c < w && maze[r][c] == '.') queue.push({r, c, steps + 1});
        }
    }
    std::cout << "-1\n";
}
