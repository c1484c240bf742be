// Accepts any shortest route.
#include "testlib.h"

int towns;
std::vector<int> from, to;
std::vector<long long> length;

long long read_route(InStream& stream) {
    long long claimed = stream.readLong();
    int count = stream.readInt(1, towns, "count"), at = 1;
    long long total = 0;
    while (count--) {
        int road = stream.readInt(1, int(from.size()), "road") - 1;
        if (from[road] != at && to[road] != at) stream.quitf(_wa, "road %d is not at town %d", road + 1, at);
        at = from[road] + to[road] - at;
        total += length[road];
    }
    if (at != towns || total != claimed) stream.quitf(_wa, "the route is not as claimed");
    return total;
}

int main(int argc, char** argv) {
    registerTestlibCmd(argc, argv);
    towns = inf.readInt();
    for (int roads = inf.readInt(); roads > 0; roads--) {
        from.push_back(inf.readInt());
        to.push_back(inf.readInt());
        length.push_back(inf.readLong());
    }
    long long best = read_route(ans), found = read_route(ouf);
    if (found > best) quitf(_wa, "there is a shorter route");
    if (found < best) quitf(_fail, "the jury's route is longer");
    quitf(_ok, "edit 0");
}
