/* The checker above follows testlib: INPUT OUTPUT ANSWER, and the verdict in the exit code. CMS gives
 * INPUT ANSWER OUTPUT and reads a score. This runs before main, lets a child go on into it, and translates. */
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((constructor(101))) static void adapt_to_cms(int argc, char** argv) {
    int said[2], status;
    if (argc < 4 || pipe(said)) _exit(1);
    char* answer_path = argv[2];
    argv[2] = argv[3];
    argv[3] = answer_path;
    const pid_t child = fork();
    if (child == 0) {
        /* CMS shows what a checker says to the contestant, and it may quote the answer. */
        if (dup2(said[1], 1) < 0 || dup2(said[1], 2) < 0) _exit(3);
        return;
    }
    close(said[1]);
    FILE* lines = fdopen(said[0], "r");
    char line[4096];
    double points = -1;
    int is_percentage = 0;
    while (lines && fgets(line, sizeof line, lines)) {
        if (strncmp(line, "points ", 7) == 0) sscanf(line + 7, "%lf", &points);
        if (strncmp(line, "partially correct (", 19) == 0) is_percentage = sscanf(line + 19, "%lf", &points) == 1;
    }
    if (child < 0 || waitpid(child, &status, 0) < 0 || !WIFEXITED(status)) _exit(1);
    const int code = WEXITSTATUS(status);
    double share = -1;
    if (code == 0) share = 1;
    if (code == 1 || code == 2 || code == 4 || code == 8) share = 0;
    if (code == 7) share = points;
    if (is_percentage) share = points / 100;
    if (!(share >= 0 && share <= 1)) _exit(1);
    if (share == 0 || share == 1) printf("%.1f\n", share);
    else printf("%.12f\n", share);
    fputs(share == 1 ? "translate:success\n" : share == 0 ? "translate:wrong\n" : "translate:partial\n", stderr);
    fflush(stdout);
    _exit(0);
}
