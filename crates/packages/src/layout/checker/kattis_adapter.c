/* Converters adapt a checker to DOMjudge by giving it a testlib.h of their own, which the one above does not include.
 * Called as INPUT ANSWER FEEDBACK_FOLDER < OUTPUT, this runs before main, lets a child go on into it with
 * INPUT OUTPUT ANSWER, and translates the exit code. Called in any other way, it does nothing. */
#ifdef __linux__
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((constructor(101))) static void adapt_to_kattis(int argc, char** argv) {
    static char output_path[4096];
    struct stat third;
    if (argc < 4 || stat(argv[3], &third) || !S_ISDIR(third.st_mode)) return;
    snprintf(output_path, sizeof output_path, "%s/contestant-output", argv[3]);
    FILE* output = fopen(output_path, "wb");
    if (!output) _exit(1);
    for (int byte; (byte = getchar()) != EOF;) putc(byte, output);
    if (fclose(output)) _exit(1);
    argv[3] = argv[2];
    argv[2] = output_path;
    const pid_t child = fork();
    if (child == 0) return;
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0 || !WIFEXITED(status)) _exit(1);
    unlink(output_path);
    const int code = WEXITSTATUS(status);
    _exit(code == 0 ? 42 : code == 1 || code == 2 || code == 4 || code == 7 || code == 8 ? 43 : 1);
}
#endif
