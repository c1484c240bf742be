// Starts a new stretch at each repeat, and so drops songs that could have stayed in it.
#include <algorithm>
#include <iostream>
#include <set>

int solve() {
    int n;
    std::cin >> n;
    std::set<int> stretch;
    int best = 0;
    while (n--) {
        int song;
        std::cin >> song;
        if (stretch.count(song)) stretch.clear();
        stretch.insert(song);
        best = std::max(best, int(stretch.size()));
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
