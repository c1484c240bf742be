#include <bits/stdc++.h>
using namespace std;
using Length = long long;

int main() {
    int towns, roads;
    if (scanf("%d %d", &towns, &roads) != 2) return 100;
    vector<int> ends(roads), length(roads), via(towns + 1), route;
    vector<vector<int>> at(towns + 1);
    for (int road = 0, from, to; road < roads && scanf("%d %d %d", &from, &to, &length[road]) == 3; road++) {
        ends[road] = from + to;
        at[from].push_back(road);
        at[to].push_back(road);
    }
    vector<long long> best(towns + 1, LLONG_MAX);
    priority_queue<pair<long long, int>, vector<pair<long long, int>>, greater<>> queue;
    queue.push({best[1] = 0, 1});
    while (!queue.empty()) {
        auto [far, town] = queue.top();
        queue.pop();
        if (far > best[town]) continue;
        for (int road : at[town]) {
            int next = ends[road] - town;
            if (far + length[road] >= best[next]) continue;
            via[next] = road;
            queue.push({best[next] = far + length[road], next});
        }
    }
    for (int town = towns; town != 1; town = ends[via[town]] - town) route.push_back(via[town] + 1);
    printf("%lld\n%zu\n", (long long)Length(best[towns]), route.size());
    for (size_t left = route.size(); left > 0; left--) printf("%d\n", route[left - 1]);
}
