// Called as Kattis calls it: INPUT ANSWER FEEDBACK.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

const int ACCEPT = 42, REJECT = 43, QUESTIONS = 34;

int main(int, char** argv) {
    auto reject = [&](const std::string& reason) {
        std::ofstream(std::string(argv[3]) + "/judgemessage.txt") << reason << "\n";
        std::exit(REJECT);
    };
    std::ifstream input(argv[1]);
    int n, peak;
    input >> n >> peak;
    std::vector<int> step(n + 1), height(n + 1, 1000000000);
    for (int i = 1; i <= n; i++) input >> step[i];
    for (int i = peak - 1; i >= 1; i--) height[i] = height[i + 1] - step[i];
    for (int i = peak + 1; i <= n; i++) height[i] = height[i - 1] - step[i];

    std::cout << n << std::endl;
    for (int asked = 0;; asked++) {
        char sign;
        int post;
        if (!(std::cin >> sign >> post) || (sign != '?' && sign != '!')) reject("expected `? i` or `! i`");
        if (post < 1 || post > n) reject("there is no post " + std::to_string(post));
        if (sign == '!') {
            if (post != peak) reject("the summit is post " + std::to_string(peak) + ", not " + std::to_string(post));
            if (std::cin >> sign) reject("output after the answer");
            return ACCEPT;
        }
        if (asked == QUESTIONS) reject("more than " + std::to_string(QUESTIONS) + " questions");
        std::cout << height[post] << std::endl;
    }
}
