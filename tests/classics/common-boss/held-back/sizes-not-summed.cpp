// Forgets to add up subtree sizes, so the first child is always heavy and a query can cross O(N) paths.
#include <iostream>
#include <utility>
#include <vector>

std::vector<int> children[200005];
int boss[200005], depth[200005], weight[200005], heavy[200005], top[200005];

void measure(int v) {
    weight[v] = 1;
    for (int child : children[v]) {
        depth[child] = depth[v] + 1;
        measure(child);
        if (weight[child] > weight[heavy[v]]) heavy[v] = child;
    }
}

void decompose(int v, int head) {
    top[v] = head;
    for (int child : children[v]) decompose(child, child == heavy[v] ? head : child);
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n >> q;
    for (int v = 2; v <= n; v++) {
        std::cin >> boss[v];
        children[boss[v]].push_back(v);
    }
    measure(1);
    decompose(1, 1);
    while (q--) {
        int a, b;
        std::cin >> a >> b;
        while (top[a] != top[b]) {
            if (depth[top[a]] < depth[top[b]]) std::swap(a, b);
            a = boss[top[a]];
        }
        std::cout << (depth[a] < depth[b] ? a : b) << '\n';
    }
}
