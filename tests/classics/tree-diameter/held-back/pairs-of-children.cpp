// Tries every pair of children, which is quadratic in the degree.
#include <algorithm>
#include <iostream>
#include <vector>

std::vector<std::vector<int>> adjacent;
int best = 0;

int height(int vertex, int parent) {
    std::vector<int> branches{0};
    for (int next : adjacent[vertex])
        if (next != parent) branches.push_back(height(next, vertex) + 1);
    for (unsigned i = 0; i < branches.size(); i++)
        for (unsigned j = 0; j < i; j++) best = std::max(best, branches[i] + branches[j]);
    return *std::max_element(branches.begin(), branches.end());
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::cin >> n;
    adjacent.resize(n + 1);
    for (int i = 1; i < n; i++) {
        int u, v;
        std::cin >> u >> v;
        adjacent[u].push_back(v);
        adjacent[v].push_back(u);
    }
    height(1, 0);
    std::cout << best << '\n';
}
