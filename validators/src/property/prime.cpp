// Miller and Rabin's test. The first twelve primes as bases make it exact below 2^64.
bool is_prime(Int number) {
    using Wide = unsigned __int128;
    if (number > Int(~0ULL)) reject("only numbers below 2^64 can be tested for primality");
    if (number < 2) return false;
    const Wide n = number.value;
    const int bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    for (const Wide base : bases) {
        if (n % base == 0) return n == base;
    }
    const int twos = __builtin_ctzll(static_cast<unsigned long long>(n - 1));
    for (Wide base : bases) {
        Wide x = 1;
        for (Wide bits = (n - 1) >> twos; bits > 0; bits /= 2, base = base * base % n) {
            if (bits % 2 == 1) x = x * base % n;
        }
        bool passes = x == 1;
        for (int round = 0; round < twos; round++, x = x * x % n) passes |= x == n - 1;
        if (!passes) return false;
    }
    return true;
}

void require_prime(const std::string& name, Int value) {
    if (!is_prime(value)) reject(name + " is " + show(value) + ", which is not a prime");
}
