// Slides a window that starts after the last repeat, O(N log N).
#include <algorithm>
#include <iostream>
#include <map>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int cases;
    std::cin >> cases;
    while (cases--) {
        int n;
        std::cin >> n;
        std::map<int, int> last;
        int best = 0, before = 0;
        for (int i = 1; i <= n; i++) {
            int song;
            std::cin >> song;
            before = std::max(before, last[song]);
            last[song] = i;
            best = std::max(best, i - before);
        }
        std::cout << best << '\n';
    }
}
