/* Compares as Hydro does without a checker: line by line, where carriage returns at the end of a line do not count.
 * Unless it is strict, neither do blanks there, nor empty lines at the end of a file. A line of blanks is not empty.
 * Usage, as with testlib: line_diff INPUT OUTPUT ANSWER [strict] */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <string.h>

struct Text {
    FILE* file;
    char* line;
    size_t room;
    long long length, last_that_counts;
};

static void trim(struct Text* text, const char* bytes) {
    while (text->length && memchr(bytes, text->line[text->length - 1], strlen(bytes))) text->length--;
}

/* Returns whether there was another line. Past the end, lines are empty. */
static int next_line(struct Text* text, long long number, int is_strict) {
    const long long length = getline(&text->line, &text->room, text->file);
    text->length = length < 0 ? 0 : length;
    if (length < 0) return 0;
    trim(text, "\r\n");
    if (is_strict || text->length) text->last_that_counts = number;
    if (!is_strict) trim(text, " \t\r");
    return 1;
}

int main(int argc, char** argv) {
    if (argc < 4) return 3;
    struct Text output = {fopen(argv[2], "rb")}, answer = {fopen(argv[3], "rb")};
    if (!output.file || !answer.file) return 3;
    const int is_strict = argc > 4;
    for (long long number = 1; next_line(&output, number, is_strict) | next_line(&answer, number, is_strict); number++) {
        if (output.length != answer.length || (output.length && memcmp(output.line, answer.line, output.length))) {
            fprintf(stderr, "the output differs from the answer at line %lld\n", number);
            return 1;
        }
    }
    if (output.last_that_counts == answer.last_that_counts) return 0;
    fprintf(stderr, "the output ends at line %lld, and the answer at line %lld\n", output.last_that_counts,
            answer.last_that_counts);
    return 1;
}
