// Tries divisors on small numbers and finds none for 1, so it calls 1 prime.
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

bool is_prime(Number n) {
    if (n < 1'000'000) {
        for (Number divisor = 2; divisor * divisor <= n; divisor++) {
            if (n % divisor == 0) return false;
        }
        return true;
    }
    if (n % 2 == 0) return false;
    for (Number base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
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
