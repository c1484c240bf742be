#include <fstream>

int main() {
    std::ifstream in("sum.in");
    int n;
    long long sum = 0, a;
    for (in >> n; n > 0 && in >> a; n--) sum += a;
    std::ofstream("sum.out") << sum << "\n";
}
