// Wrong: numbers above 255 lose their high bits.
#include <iostream>
#include <string>

int main() {
    std::string action, value;
    std::cin >> action >> value;
    if (action == "send") {
        for (int bit = 7; bit >= 0; bit--) std::cout << "ab"[std::stoi(value) >> bit & 1];
    } else {
        int x = 0;
        for (char letter : value) x = 2 * x + (letter == 'b');
        std::cout << x;
    }
    std::cout << "\n";
}
