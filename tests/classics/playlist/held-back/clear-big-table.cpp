// Clears one shared hash table for each case, which costs as much as the largest case so far every time.
#include <algorithm>
#include <cstddef>
#include <iostream>
#include <unordered_map>

struct Mixer {
    std::size_t operator()(unsigned long long x) const {
        x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
        x = (x ^ x >> 27) * 0x94d049bb133111eb;
        return x ^ x >> 31;
    }
};

std::unordered_map<int, int, Mixer> last;

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int cases;
    std::cin >> cases;
    while (cases--) {
        int n;
        std::cin >> n;
        last.clear();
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
