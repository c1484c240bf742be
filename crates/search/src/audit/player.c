// Writes the file `script` without waiting for replies, and then reads to the end of its input.
#include <stdio.h>

int main(void) {
    FILE *script = fopen("script", "rb");
    for (int byte; script && (byte = getc(script)) != EOF;) {
        putchar(byte);
    }
    fclose(stdout);
    while (getchar() != EOF) {
    }
    return 0;
}
