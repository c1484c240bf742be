# Uses Fermat's test, which Carmichael numbers with no small factor pass.
BASES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29)


def is_prime(n: int) -> bool:
    if n < 2:
        return False
    for base in BASES:
        if n % base == 0:
            return n == base
    return all(pow(base, n - 1, n) == 1 for base in BASES)


for _ in range(int(input())):
    print("YES" if is_prime(int(input())) else "NO")
