// Finds the distance as a double and squares it, which loses the last digits of a large answer.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <set>
#include <utility>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::cin >> n;
    std::vector<std::pair<int, int>> points(n);
    for (auto& [x, y] : points) std::cin >> x >> y;
    std::sort(points.begin(), points.end());
    std::set<std::pair<double, double>> near;
    double best = 1e10;
    int oldest = 0;
    for (std::pair<double, double> point : points) {
        auto [x, y] = point;
        for (; x - points[oldest].first > best; oldest++) near.erase({points[oldest].second, points[oldest].first});
        for (auto other = near.lower_bound({y - best, -1e10}); other != near.end() && other->first <= y + best;
             ++other) {
            best = std::min(best, std::hypot(x - other->second, y - other->first));
        }
        near.emplace(y, x);
    }
    std::cout << std::llround(best * best) << '\n';
}
