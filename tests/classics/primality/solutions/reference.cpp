// Miller-Rabin with the first twelve primes as bases, which is exact below 2^64.
#include <iostream>

using Number = unsigned long long;

Number multiply(Number a, Number b, Number n) { return static_cast<unsigned __int128>(a) * b % n; }

Number power(Number base, Number exponent, Number n) {
    Number result = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2) result = multiply(result, base, n);
        base = multiply(base, base, n);
    }
    return result;
}

// Whether the odd number n is a strong probable prime to this base.
bool passes(Number n, Number base) {
    int twos = __builtin_ctzll(n - 1);
    Number x = power(base, (n - 1) >> twos, n);
    if (x == 1) return true;
    for (int i = 0; i < twos; i++) {
        if (x == n - 1) return true;
        x = multiply(x, x, n);
    }
    return false;
}

const Number BASES[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};

bool is_prime(Number n) {
    if (n < 2) return false;
    for (Number base : BASES) {
        if (n % base == 0) return n == base;
    }
    for (Number base : BASES) {
        if (!passes(n, base)) return false;
    }
    return true;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int q;
    std::cin >> q;
    while (q--) {
        Number n;
        std::cin >> n;
        std::cout << (is_prime(n) ? "YES\n" : "NO\n");
    }
}
