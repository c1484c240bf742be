// Divide and conquer that merges the halves by y, O(N log N).
#include <algorithm>
#include <climits>
#include <iostream>
#include <vector>

struct Point {
    long long x, y;
};

long long square(long long x) { return x * x; }

long long squared_distance(Point a, Point b) { return square(a.x - b.x) + square(a.y - b.y); }

bool lower(Point a, Point b) { return a.y < b.y; }

long long closest(Point* first, Point* last) {
    if (last - first < 2) return LLONG_MAX;
    Point* middle = first + (last - first) / 2;
    long long border = middle->x;
    long long best = std::min(closest(first, middle), closest(middle, last));
    std::inplace_merge(first, middle, last, lower);
    std::vector<Point> strip;
    for (Point* point = first; point != last; point++) {
        if (square(point->x - border) >= best) continue;
        for (int i = int(strip.size()) - 1; i >= 0 && square(point->y - strip[i].y) < best; i--) {
            best = std::min(best, squared_distance(*point, strip[i]));
        }
        strip.push_back(*point);
    }
    return best;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::cin >> n;
    std::vector<Point> points(n);
    for (Point& point : points) std::cin >> point.x >> point.y;
    std::sort(points.begin(), points.end(), [](Point a, Point b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
    std::cout << closest(points.data(), points.data() + n) << '\n';
}
