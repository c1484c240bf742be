// Wrong: its questions stay in the buffer, so both sides wait.
#include <iostream>

int height(int post) {
    std::cout << "? " << post << "\n";
    int found = 0;
    std::cin >> found;
    return found;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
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
