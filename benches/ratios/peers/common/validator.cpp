// The other tools get a validator that is quicker to compile and to run than one on testlib.
#include "reader.h"

#include <numeric>
#include <vector>

constexpr int VALID = 42;

int main() {
    const int towns = read_number(2, 100'000, ' '), roads = read_number(1, 200'000, '\n');
    std::vector<int> leader(towns + 1);
    std::iota(leader.begin(), leader.end(), 0);
    auto find = [&](int town) {
        while (leader[town] != town) town = leader[town] = leader[leader[town]];
        return town;
    };
    int parts = towns;
    for (int road = 0; road < roads; road++) {
        const int from = find(read_number(1, towns, ' ')), to = find(read_number(1, towns, ' '));
        read_number(1, 1'000'000'000, '\n');
        parts -= from != to;
        leader[from] = to;
    }
    return parts == 1 && next_byte() == EOF ? VALID : 3;
}
