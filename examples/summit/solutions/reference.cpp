// Two neighbours show on which side the summit lies, so 17 halvings take 34 questions.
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
        int middle = (low + high) / 2;
        if (height(middle) < height(middle + 1)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    std::cout << "! " << low << std::endl;
}
