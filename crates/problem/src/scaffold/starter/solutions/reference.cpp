#include <cstdio>

int main() {
    int n;
    long long sum = 0, a;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%lld", &a);
        sum += a;
    }
    printf("%lld\n", sum);
}
