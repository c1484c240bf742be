// An interactor that wants each number back, as many times as its input says.
#include <cstdio>
#include <fstream>

int main(int, char** argv) {
    int count, reply;
    std::ifstream(argv[1]) >> count;
    while (count--) {
        std::printf("%d\n", count);
        std::fflush(stdout);
        if (std::scanf("%d", &reply) != 1 || reply != count) return 1;
    }
}
