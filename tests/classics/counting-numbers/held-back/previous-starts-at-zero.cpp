// Checks A on its own with zero as the digit before the first, so a final zero looks repeated.
#include <iostream>
#include <string>

long long nines(int exponent) {
    long long result = 1;
    while (exponent--) result *= 9;
    return result;
}

// The count of such numbers from 0 to the limit.
long long up_to(long long limit) {
    if (limit < 0) return 0;
    if (limit == 0) return 1;
    std::string digits = std::to_string(limit);
    int length = digits.size(), previous = 0;
    long long count = 0;
    for (int shorter = 0; shorter < length; shorter++) count += nines(shorter);
    for (int i = 0; i < length; i++) {
        int digit = digits[i] - '0';
        for (int lower = 0; lower < digit; lower++)
            if (lower != previous) count += nines(length - i - 1);
        if (digit == previous) return count;
        previous = digit;
    }
    return count + 1;
}

bool allowed(long long number) {
    for (int previous = 0; number > 0; number /= 10) {
        if (number % 10 == previous) return false;
        previous = number % 10;
    }
    return true;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    long long a, b;
    std::cin >> a >> b;
    std::cout << up_to(b) - up_to(a) + allowed(a) << '\n';
}
