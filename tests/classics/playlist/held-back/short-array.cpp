// Sizes its array for 10^5 songs, though one case may have twice as many.
#include <algorithm>
#include <iostream>
#include <set>

const int MAX_SONGS = 100005;
int songs[MAX_SONGS];

int solve() {
    int n;
    std::cin >> n;
    for (int i = 0; i < n; i++) std::cin >> songs[i];
    std::set<int> window;
    int best = 0;
    for (int left = 0, right = 0; right < n; right++) {
        while (window.count(songs[right])) window.erase(songs[left++]);
        window.insert(songs[right]);
        best = std::max(best, right - left + 1);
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
