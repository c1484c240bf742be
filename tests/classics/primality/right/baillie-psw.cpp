// Baillie-PSW: a strong test to base 2 and a strong Lucas test, which no composite below 2^64 passes together.
#include <cmath>
#include <iostream>
#include <utility>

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

int jacobi(long long top, long long n) {
    int sign = 1;
    for (top = (top % n + n) % n; top != 0; top %= n) {
        for (; top % 2 == 0; top /= 2) {
            if (n % 8 == 3 || n % 8 == 5) sign = -sign;
        }
        std::swap(top, n);
        if (top % 4 == 3 && n % 4 == 3) sign = -sign;
    }
    return n == 1 ? sign : 0;
}

bool passes_lucas(long long n) {
    long long root = std::llround(std::sqrt(static_cast<long double>(n)));
    if (root * root == n) return false;
    long long d = 5;
    while (jacobi(d, n) != -1) d = d > 0 ? -d - 2 : -d + 2;
    auto reduce = [n](__int128 x) { return (x % n + n) % n; };
    auto halve = [n](__int128 x) { return (x % 2 ? x + n : x) / 2; };
    int twos = __builtin_ctzll(n + 1);
    long long odd = (n + 1) >> twos, q = (1 - d) / 4;
    __int128 u = 0, v = 2, q_power = 1;
    for (int bit = 60; bit >= 0; bit--) {
        u = u * v % n;
        v = reduce(v * v - 2 * q_power);
        q_power = q_power * q_power % n;
        if (odd >> bit & 1) {
            __int128 next = halve(reduce(u + v));
            v = halve(reduce(d * u + v));
            u = next;
            q_power = reduce(q_power * q);
        }
    }
    if (u == 0) return true;
    for (int i = 0; i < twos; i++) {
        if (v == 0) return true;
        v = reduce(v * v - 2 * q_power);
        q_power = q_power * q_power % n;
    }
    return false;
}

bool is_prime(Number n) {
    if (n < 2) return false;
    for (Number divisor = 2; divisor < 100; divisor++) {
        if (n % divisor == 0) return n == divisor;
    }
    return passes(n, 2) && passes_lucas(n);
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
