#include <cstdio>

int main() {
    int number;
    while (std::scanf("%d", &number) == 1) {
        std::printf("%d\n", number);
        std::fflush(stdout);
    }
}
