// Wrong: it compares the last post with one that is not there.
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
    while (low <= high) {
        int middle = (low + high) / 2;
        if (height(middle) < height(middle + 1)) {
            low = middle + 1;
        } else {
            high = middle - 1;
        }
    }
    std::cout << "! " << low << std::endl;
}
