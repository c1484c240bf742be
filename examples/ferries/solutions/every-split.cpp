// Too slow: it tries all 2^N loadings.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

std::vector<int> weights;
std::string ferries, best;
int least = 1 << 30;

void load(int a, int b) {
    if (ferries.size() == weights.size()) {
        if (std::max(a, b) < least) least = std::max(a, b), best = ferries;
        return;
    }
    int weight = weights[ferries.size()];
    ferries.push_back('A');
    load(a + weight, b);
    ferries.back() = 'B';
    load(a, b + weight);
    ferries.pop_back();
}

int main() {
    int n;
    std::cin >> n;
    weights.resize(n);
    for (int& weight : weights) std::cin >> weight;
    load(0, 0);
    std::cout << best << "\n";
}
