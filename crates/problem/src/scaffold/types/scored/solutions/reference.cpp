#include <algorithm>
#include <iostream>

int main() {
    int n, a, largest = -1000000000;
    long long sum = 0;
    for (std::cin >> n; n > 0 && std::cin >> a; n--) {
        largest = std::max(largest, a);
        sum += a;
    }
    std::cout << largest << " " << sum << "\n";
}
