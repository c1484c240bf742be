#include <iostream>

#include "sum.h"

int main() {
    int n;
    std::cin >> n;
    std::vector<int> a(n);
    for (int& value : a) std::cin >> value;
    std::cout << sum(a) << "\n";
}
