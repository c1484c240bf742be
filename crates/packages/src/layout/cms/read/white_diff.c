/* Compares as CMS does without a checker: line by line, where any run of blanks is as good as another, and blanks at
 * the ends of a line and empty lines at the end of a file do not count.
 * Usage, as with testlib: white_diff INPUT OUTPUT ANSWER */
#include <ctype.h>
#include <stdio.h>

/* Passes over white space. Returns how many lines it ended, or -1 if the file ends there. */
static long long skip_space(FILE* file) {
    long long lines = 0;
    int byte;
    while (isspace(byte = getc(file))) lines += byte == '\n';
    return ungetc(byte, file) == EOF ? -1 : lines;
}

/* The next byte of a token, or EOF at its end. */
static int next_byte(FILE* file) {
    const int byte = getc(file);
    if (!isspace(byte)) return byte;
    ungetc(byte, file);
    return EOF;
}

int main(int argc, char** argv) {
    FILE* output = argc > 3 ? fopen(argv[2], "rb") : NULL;
    FILE* answer = argc > 3 ? fopen(argv[3], "rb") : NULL;
    if (!output || !answer) return 3;
    for (long long line = 1;;) {
        const long long ended = skip_space(answer);
        int is_same = skip_space(output) == ended;
        if (is_same && ended < 0) return 0;
        if (is_same) line += ended;
        for (int byte = 0; is_same && byte != EOF;) {
            byte = next_byte(answer);
            is_same = next_byte(output) == byte;
        }
        if (!is_same) {
            fprintf(stderr, "the output differs from the answer at line %lld\n", line);
            return 1;
        }
    }
}
