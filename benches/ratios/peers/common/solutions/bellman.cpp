#include <bits/stdc++.h>
using namespace std;

int main() {
    int towns, roads;
    if (scanf("%d %d", &towns, &roads) != 2) return 100;
    vector<array<int, 3>> all(roads);
    for (auto& [from, to, length] : all)
        if (scanf("%d %d %d", &from, &to, &length) != 3) return 1;
    vector<long long> best(towns + 1, LLONG_MAX / 2);
    vector<int> via(towns + 1), route;
    best[1] = 0;
    for (int round = 1; round < towns; round++)
        for (int road = 0; road < roads; road++) {
            auto [from, to, length] = all[road];
            if (best[from] > best[to]) swap(from, to);
            if (best[from] + length < best[to]) best[to] = best[from] + length, via[to] = road;
        }
    for (int town = towns; town != 1; town = all[via[town]][0] + all[via[town]][1] - town) route.push_back(via[town] + 1);
    printf("%lld\n%zu\n", best[towns], route.size());
    for (size_t left = route.size(); left > 0; left--) printf("%d\n", route[left - 1]);
}
