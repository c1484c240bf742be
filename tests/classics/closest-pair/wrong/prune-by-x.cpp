// Prunes pairs only by their gap in x, which is quadratic when the points share a vertical line.
#include <algorithm>
#include <climits>
#include <iostream>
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
    for (int i = 0; i < n; i++) {
        for (int j = i + 1; j < n && square(points[j].x - points[i].x) < best; j++) {
            best = std::min(best, squared_distance(points[i], points[j]));
        }
    }
    std::cout << best << '\n';
}
