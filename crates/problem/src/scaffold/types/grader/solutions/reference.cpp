#include "sum.h"

long long sum(const std::vector<int>& a) {
    long long total = 0;
    for (int value : a) total += value;
    return total;
}
