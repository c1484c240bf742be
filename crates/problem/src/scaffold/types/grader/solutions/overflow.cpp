// Wrong: the sum does not fit in 32 bits.
#include "sum.h"

long long sum(const std::vector<int>& a) {
    int total = 0;
    for (int value : a) total += value;
    return total;
}
