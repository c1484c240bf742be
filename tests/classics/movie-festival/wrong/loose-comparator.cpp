// Sorts with <=, which is no strict order, so std::sort runs off the array when many ends are equal.
#include <algorithm>
#include <iostream>
#include <vector>

struct Movie {
    int start, end;
};

bool earlier(const Movie& a, const Movie& b) { return a.end <= b.end; }

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::cin >> n;
    std::vector<Movie> movies(n);
    for (Movie& movie : movies) std::cin >> movie.start >> movie.end;
    std::sort(movies.begin(), movies.end(), earlier);
    int watched = 1, last = 0;
    for (int i = 1; i < n; i++) {
        if (movies[i].start >= movies[last].end) {
            watched++;
            last = i;
        }
    }
    std::cout << watched << '\n';
}
