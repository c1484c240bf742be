// Finds every load that the first cars can make, and walks back from the one nearest to half.
#include <bitset>
#include <iostream>
#include <string>
#include <vector>

int main() {
    int n, total = 0;
    std::cin >> n;
    std::vector<int> weights(n);
    std::vector<std::bitset<50001>> loads(n + 1, 1);
    for (int car = 0; car < n; car++) {
        std::cin >> weights[car];
        total += weights[car];
        loads[car + 1] = loads[car] | loads[car] << weights[car];
    }
    int lighter = total / 2;
    while (!loads[n][lighter]) lighter--;
    std::string ferries(n, 'A');
    for (int car = n - 1; car >= 0; car--) {
        if (!loads[car][lighter]) {
            ferries[car] = 'B';
            lighter -= weights[car];
        }
    }
    std::cout << ferries << "\n";
}
