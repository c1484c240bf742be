// Carries the whole route in each queue entry, so the copying is quadratic in a long corridor.
#include <iostream>
#include <queue>
#include <string>
#include <vector>

const int DOWN[] = {1, -1, 0, 0}, RIGHT[] = {0, 0, 1, -1};

struct State {
    int row, column;
    std::string route;
};

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int h, w;
    std::cin >> h >> w;
    std::vector<std::string> maze(h);
    for (std::string& row : maze) std::cin >> row;
    std::queue<State> queue;
    queue.push({0, 0, ""});
    maze[0][0] = '#';
    while (!queue.empty()) {
        State state = queue.front();
        queue.pop();
        if (state.row == h - 1 && state.column == w - 1) {
            std::cout << state.route.size() << '\n';
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int r = state.row + DOWN[d], c = state.column + RIGHT[d];
            if (r < 0 || r >= h || c < 0 || c >= w || maze[r][c] == '#') continue;
            maze[r][c] = '#';
            queue.push({r, c, state.route + "DURL"[d]});
        }
    }
    std::cout << "-1\n";
}
