// A palindromic tree, with one node for each distinct palindrome.
#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>

struct Node {
    int length, link;
    std::map<char, int> next;
};

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::string s;
    std::cin >> n >> s;
    s = "#" + s;
    std::vector<Node> nodes{{0, 1, {}}, {-1, 1, {}}};
    int last = 0, best = 0;
    for (int i = 1; i <= n; i++) {
        auto extendable = [&](int node) {
            while (s[i - nodes[node].length - 1] != s[i]) node = nodes[node].link;
            return node;
        };
        int inner = extendable(last);
        if (!nodes[inner].next.count(s[i])) {
            int link = inner == 1 ? 0 : nodes[extendable(nodes[inner].link)].next.at(s[i]);
            nodes.push_back({nodes[inner].length + 2, link, {}});
            nodes[inner].next[s[i]] = nodes.size() - 1;
        }
        last = nodes[inner].next[s[i]];
        best = std::max(best, nodes[last].length);
    }
    std::cout << best << '\n';
}
