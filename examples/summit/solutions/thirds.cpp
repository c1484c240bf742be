// Wrong: dropping a third for every two questions takes over 50 of them.
#include <iostream>

int height(int post) {
    std::cout << "? " << post << std::endl;
    int found = 0;
    std::cin >> found;
    return found;
}

int main() {
    int low = 1, high;
    std::cin >> high;
    while (low < high) {
        int left = low + (high - low) / 3, right = high - (high - low) / 3;
        if (height(left) < height(right)) {
            low = left + 1;
        } else {
            high = right - 1;
        }
    }
    std::cout << "! " << low << std::endl;
}
