// Prints the test that is named, such as `grid-100000-1`: a shape, a number of towns and a seed.
// With no name it lists the tests, as pisek asks.
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

struct Road { int from, to, length; };

int main(int argc, char** argv) {
    if (argc < 2) {
        for (const char* shape : {"random", "grid", "path"})
            for (int towns : {10, 1000, 30000, 100000})
                for (int seed : {1, 2}) std::printf("%s-%d-%d seeded=false\n", shape, towns, seed);
        return 0;
    }
    char letters[16];
    int towns, seed;
    if (std::sscanf(argv[1], "%15[a-z]-%d-%d", letters, &towns, &seed) != 3) return 1;
    std::string shape = letters;
    std::mt19937 random(seed);
    auto up_to = [&](int most) { return int(random() % most) + 1; };
    std::vector<Road> roads;
    for (int town = 2; town <= towns; town++) {
        int length = up_to(1000000000);
        roads.push_back({shape == "random" ? up_to(town - 1) : town - 1, town, length});
        if (shape == "path") continue;
        int other = shape == "random" ? up_to(towns) : town > 20 ? town - 20 : 1;
        roads.push_back({other, town, up_to(1000000000)});
    }
    std::printf("%d %zu\n", towns, roads.size());
    for (size_t left = roads.size(); left > 0; left--) {
        std::swap(roads[left - 1], roads[up_to(left) - 1]);
        std::printf("%d %d %d\n", roads[left - 1].from, roads[left - 1].to, roads[left - 1].length);
    }
}
