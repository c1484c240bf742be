// Wrong: it does not use the files.
#include <iostream>

int main() {
    int n = 0;
    long long sum = 0, a;
    for (std::cin >> n; n > 0 && std::cin >> a; n--) sum += a;
    std::cout << sum << "\n";
}
