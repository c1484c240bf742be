/* Compares as Rime does without a judge: every byte counts, even the final newline.
 * Usage, as with testlib: same_bytes INPUT OUTPUT ANSWER */
#include <stdio.h>

int main(int argc, char** argv) {
    FILE* output = argc > 3 ? fopen(argv[2], "rb") : NULL;
    FILE* answer = argc > 3 ? fopen(argv[3], "rb") : NULL;
    if (!output || !answer) return 3;
    long long line = 1;
    for (int byte; (byte = getc(answer)) == getc(output); line += byte == '\n') {
        if (byte == EOF) return 0;
    }
    fprintf(stderr, "the output differs from the answer at line %lld\n", line);
    return 1;
}
