// Moves the window's start to just after a song's last play even when that lies before the window.
#include <algorithm>
#include <iostream>
#include <map>

int solve() {
    int n;
    std::cin >> n;
    std::map<int, int> last;
    int best = 0, left = 0;
    for (int i = 0; i < n; i++) {
        int song;
        std::cin >> song;
        if (last.count(song)) left = last[song] + 1;
        last[song] = i;
        best = std::max(best, i - left + 1);
    }
    return best;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int cases;
    std::cin >> cases;
    while (cases--) std::cout << solve() << '\n';
}
