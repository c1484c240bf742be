// Refuses a movie that starts exactly when the previous one ends.
#include <algorithm>
#include <iostream>
#include <vector>

struct Movie {
    int start, end;
};

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::cin >> n;
    std::vector<Movie> movies(n);
    for (Movie& movie : movies) std::cin >> movie.start >> movie.end;
    std::sort(movies.begin(), movies.end(), [](Movie a, Movie b) { return a.end < b.end; });
    int watched = 0, now = 0;
    for (Movie movie : movies) {
        if (movie.start > now) {
            watched++;
            now = movie.end;
        }
    }
    std::cout << watched << '\n';
}
