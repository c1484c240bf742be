#include <cstdio>

int main() {
    long long sum = 0, value;
    std::scanf("%*d");
    while (std::scanf("%lld", &value) == 1) sum += value;
    std::printf("%lld\n", sum);
}
