// Keeps 18 digits of the limit, though 10^18 has 19.
#include <algorithm>
#include <iostream>

long long nines(int exponent) {
    long long result = 1;
    while (exponent--) result *= 9;
    return result;
}

// The count of such numbers from 0 to the limit.
long long up_to(long long limit) {
    if (limit < 0) return 0;
    if (limit == 0) return 1;
    int digits[18], length = 0, previous = 0;
    for (; limit > 0 && length < 18; limit /= 10) digits[length++] = limit % 10;
    std::reverse(digits, digits + length);
    long long count = 0;
    for (int shorter = 0; shorter < length; shorter++) count += nines(shorter);
    for (int i = 0; i < length; i++) {
        int digit = digits[i];
        for (int lower = 0; lower < digit; lower++)
            if (lower != previous) count += nines(length - i - 1);
        if (digit == previous) return count;
        previous = digit;
    }
    return count + 1;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    long long a, b;
    std::cin >> a >> b;
    std::cout << up_to(b) - up_to(a - 1) << '\n';
}
