using Point = std::pair<__int128, __int128>;

// 1 if the way from a through b to c turns left, -1 if it turns right, else 0.
int turn(Point a, Point b, Point c) {
    const __int128 cross = (b.first - a.first) * (c.second - a.second) -
                           (b.second - a.second) * (c.first - a.first);
    return (cross > 0) - (cross < 0);
}

std::vector<Point> vertices(const std::string& name, const List<Int>& xs, const List<Int>& ys) {
    std::vector<Point> points;
    for (size_t row = 0; row < xs.elements.size(); row++) {
        const Int x = xs.elements[row], y = ys.elements[row];
        if (larger(absolute(x), absolute(y)) > BILLION * BILLION) {
            reject(name + " has a coordinate past 10^18");
        }
        points.push_back({x.value, y.value});
    }
    if (points.size() < 3) reject(name + " has fewer than 3 vertices");
    return points;
}

void require_convex(const std::string& name, const List<Int>& xs, const List<Int>& ys) {
    const std::vector<Point> points = vertices(name, xs, ys);
    const size_t count = points.size();
    int laps = 0;
    for (size_t row = 0; row < count; row++) {
        const Point a = points[row], b = points[(row + 1) % count], c = points[(row + 2) % count];
        laps += b < a && b < c;
        if (turn(a, b, c) <= 0 || laps > 1) reject(name + " is not convex and anticlockwise");
    }
}

// Sides that a sweep line crosses are ordered from the bottom up, until some meet to its left.
struct Side {
    Point left, right;
    size_t row;

    int height_of(Point point) const { return turn(left, right, point); }
    bool straddles(const Side& line) const {
        return line.height_of(left) * line.height_of(right) <= 0;
    }
    bool meets(const Side& other) const {
        return left <= other.right && other.left <= right && straddles(other) &&
               other.straddles(*this);
    }
    int compare(const Side& other) const {
        if (left < other.left) return -other.compare(*this);
        if (const int height = other.height_of(left)) return height;
        if (const int height = other.height_of(right)) return height;
        return (row > other.row) - (row < other.row);
    }
    bool operator<(const Side& other) const { return compare(other) < 0; }
};

// The sweep of Shamos and Hoey.
void require_polygon(const std::string& name, const List<Int>& xs, const List<Int>& ys) {
    const std::vector<Point> points = vertices(name, xs, ys);
    if (has_repeat(points)) reject(name + " has a vertex twice");
    const size_t count = points.size();
    std::vector<Side> sides;
    std::vector<std::tuple<Point, bool, size_t>> events;
    for (size_t row = 0; row < count; row++) {
        const Point a = points[row], b = points[(row + 1) % count], c = points[(row + 2) % count];
        if (turn(a, b, c) == 0 && (a < b) == (c < b)) reject(name + " doubles back");
        sides.push_back({std::min(a, b), std::max(a, b), row});
        events.emplace_back(sides[row].left, true, row);
        events.emplace_back(sides[row].right, false, row);
    }
    std::sort(events.begin(), events.end());

    std::set<Side> crossed;
    std::vector<std::set<Side>::iterator> places(count);
    const auto check_with_lower = [&](std::set<Side>::iterator upper) {
        if (upper == crossed.begin() || upper == crossed.end()) return;
        const Side& lower = *std::prev(upper);
        const size_t gap = (lower.row + count - upper->row) % count;
        if (gap != 1 && gap != count - 1 && lower.meets(*upper)) reject(name + " meets itself");
    };
    for (const auto& [point, enters, row] : events) {
        if (enters) {
            places[row] = crossed.insert(sides[row]).first;
            check_with_lower(places[row]);
            check_with_lower(std::next(places[row]));
        } else {
            check_with_lower(crossed.erase(places[row]));
        }
    }
}
