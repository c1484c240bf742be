// Keeps pending additions in an int, which overflows when thousands of them pile up on one node.
#include <iostream>

long long sum[800005];
int added[800005], assigned[800005];
bool pending[800005];

void assign(int node, int length, long long x) {
    sum[node] = x * length;
    assigned[node] = x;
    pending[node] = true;
    added[node] = 0;
}

void add(int node, int length, long long x) {
    sum[node] += x * length;
    added[node] += x;
}

void push(int node, int left, int right) {
    if (pending[node]) {
        assign(2 * node, left, assigned[node]);
        assign(2 * node + 1, right, assigned[node]);
    }
    add(2 * node, left, added[node]);
    add(2 * node + 1, right, added[node]);
    pending[node] = false;
    added[node] = 0;
}

void build(int node, int low, int high) {
    if (low == high) {
        std::cin >> sum[node];
        return;
    }
    int middle = (low + high) / 2;
    build(2 * node, low, middle);
    build(2 * node + 1, middle + 1, high);
    sum[node] = sum[2 * node] + sum[2 * node + 1];
}

void update(int node, int low, int high, int l, int r, int kind, int x) {
    if (r < low || high < l) return;
    if (l <= low && high <= r) {
        if (kind == 1) add(node, high - low + 1, x);
        if (kind == 2) assign(node, high - low + 1, x);
        return;
    }
    int middle = (low + high) / 2;
    push(node, middle - low + 1, high - middle);
    update(2 * node, low, middle, l, r, kind, x);
    update(2 * node + 1, middle + 1, high, l, r, kind, x);
    sum[node] = sum[2 * node] + sum[2 * node + 1];
}

long long query(int node, int low, int high, int l, int r) {
    if (r < low || high < l) return 0;
    if (l <= low && high <= r) return sum[node];
    int middle = (low + high) / 2;
    push(node, middle - low + 1, high - middle);
    return query(2 * node, low, middle, l, r) + query(2 * node + 1, middle + 1, high, l, r);
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n >> q;
    build(1, 1, n);
    while (q--) {
        int kind, l, r, x;
        std::cin >> kind >> l >> r;
        if (kind == 3) {
            std::cout << query(1, 1, n, l, r) << '\n';
        } else {
            std::cin >> x;
            update(1, 1, n, l, r, kind, x);
        }
    }
}
