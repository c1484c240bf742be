// Wrong: it runs out of guesses.
#include <iostream>
#include <string>

int main() {
    int n;
    std::cin >> n;
    std::string reply;
    for (int guess = 1; guess <= n && reply != "correct"; guess++) {
        std::cout << guess << std::endl;
        std::cin >> reply;
    }
}
