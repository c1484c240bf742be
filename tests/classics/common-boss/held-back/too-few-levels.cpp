// Has 17 levels of jumps, which cannot cover a difference in depth of 2^17 or more.
#include <iostream>
#include <utility>

const int LEVELS = 17;
int up[200005][LEVELS], depth[200005];

int common(int a, int b) {
    if (depth[a] < depth[b]) std::swap(a, b);
    int gap = depth[a] - depth[b];
    for (int k = 0; k < LEVELS; k++) {
        if (gap >> k & 1) a = up[a][k];
    }
    if (a == b) return a;
    for (int k = LEVELS - 1; k >= 0; k--) {
        if (up[a][k] != up[b][k]) {
            a = up[a][k];
            b = up[b][k];
        }
    }
    return up[a][0];
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n >> q;
    for (int v = 2; v <= n; v++) {
        std::cin >> up[v][0];
        depth[v] = depth[up[v][0]] + 1;
        for (int k = 1; k < LEVELS; k++) up[v][k] = up[up[v][k - 1]][k - 1];
    }
    while (q--) {
        int a, b;
        std::cin >> a >> b;
        std::cout << common(a, b) << '\n';
    }
}
