#include <iostream>
#include <string>

int main() {
    int low = 1, high;
    std::cin >> high;
    for (std::string reply; reply != "correct" && std::cin;) {
        int middle = (low + high) / 2;
        std::cout << middle << std::endl;
        std::cin >> reply;
        if (reply == "higher") low = middle + 1;
        if (reply == "lower") high = middle - 1;
    }
}
