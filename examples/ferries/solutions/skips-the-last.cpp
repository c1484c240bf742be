// Wrong: the last car gets no ferry.
#include <iostream>

int main() {
    int n;
    std::cin >> n;
    for (int car = 1; car < n; car++) std::cout << "AB"[car % 2];
    std::cout << "\n";
}
