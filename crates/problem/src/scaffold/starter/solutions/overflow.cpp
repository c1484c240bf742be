// Wrong: the sum does not fit in 32 bits.
#include <cstdio>

int main() {
    int n, sum = 0, a;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &a);
        sum += a;
    }
    printf("%d\n", sum);
}
