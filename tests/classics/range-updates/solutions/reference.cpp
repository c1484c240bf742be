// A segment tree whose pending updates have the form value * keep + add, O(log N) for each query.
#include <iostream>

struct Node {
    long long sum = 0, keep = 1, add = 0;
} tree[1 << 19];

void apply(int node, int length, long long keep, long long add) {
    Node& old = tree[node];
    old = {old.sum * keep + add * length, old.keep * keep, old.add * keep + add};
}

// Updates the range and returns its new sum.
long long visit(int node, int low, int high, int l, int r, long long keep, long long add) {
    if (r < low || high < l) return 0;
    if (l <= low && high <= r) {
        apply(node, high - low + 1, keep, add);
        return tree[node].sum;
    }
    int middle = (low + high) / 2;
    apply(2 * node, middle - low + 1, tree[node].keep, tree[node].add);
    apply(2 * node + 1, high - middle, tree[node].keep, tree[node].add);
    long long sum = visit(2 * node, low, middle, l, r, keep, add);
    sum += visit(2 * node + 1, middle + 1, high, l, r, keep, add);
    tree[node] = {tree[2 * node].sum + tree[2 * node + 1].sum, 1, 0};
    return sum;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n >> q;
    for (int i = 1; i <= n; i++) {
        int value;
        std::cin >> value;
        visit(1, 1, n, i, i, 0, value);
    }
    while (q--) {
        int kind, l, r, x = 0;
        std::cin >> kind >> l >> r;
        if (kind != 3) std::cin >> x;
        long long sum = visit(1, 1, n, l, r, kind != 2, x);
        if (kind == 3) std::cout << sum << '\n';
    }
}
