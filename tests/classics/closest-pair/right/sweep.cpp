// Sweeps by x, with the points that are still near enough in a set ordered by y.
#include <algorithm>
#include <climits>
#include <cmath>
#include <iostream>
#include <set>
#include <utility>
#include <vector>

struct Point {
    long long x, y;
};

long long square(long long x) { return x * x; }

long long squared_distance(Point a, Point b) { return square(a.x - b.x) + square(a.y - b.y); }

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::cin >> n;
    std::vector<Point> points(n);
    for (Point& point : points) std::cin >> point.x >> point.y;
    std::sort(points.begin(), points.end(), [](Point a, Point b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
    long long best = LLONG_MAX;
    std::set<std::pair<long long, long long>> near;
    int oldest = 0;
    for (Point point : points) {
        for (; square(point.x - points[oldest].x) > best; oldest++) near.erase({points[oldest].y, points[oldest].x});
        long long reach = std::sqrt(best) + 1;
        auto other = near.lower_bound({point.y - reach, LLONG_MIN});
        for (; other != near.end() && other->first <= point.y + reach; ++other) {
            best = std::min(best, squared_distance(point, {other->second, other->first}));
        }
        near.emplace(point.y, point.x);
    }
    std::cout << best << '\n';
}
