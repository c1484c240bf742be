// Searches depth first and enters a cell again whenever it finds a shorter way, which is slow in open areas.
#include <iostream>
#include <string>
#include <vector>

const int INF = 1e9;
int h, w;
std::vector<std::string> maze;
std::vector<std::vector<int>> best;

void walk(int r, int c, int steps) {
    if (r < 0 || r >= h || c < 0 || c >= w || maze[r][c] == '#' || steps >= best[r][c]) return;
    best[r][c] = steps;
    walk(r + 1, c, steps + 1);
    walk(r - 1, c, steps + 1);
    walk(r, c + 1, steps + 1);
    walk(r, c - 1, steps + 1);
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::cin >> h >> w;
    maze.resize(h);
    for (std::string& row : maze) std::cin >> row;
    best.assign(h, std::vector<int>(w, INF));
    walk(0, 0, 0);
    std::cout << (best[h - 1][w - 1] == INF ? -1 : best[h - 1][w - 1]) << '\n';
}
