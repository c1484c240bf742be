/* Makes an interactor a manager of CMS, which gets a single process and cannot write in its working folder.
 * Link it with -Wl,--wrap=main. It is called as: manager PIPE_FROM_SOLUTION PIPE_TO_SOLUTION < INPUT */
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[] = "/dev/shm/manager-XXXXXX";
static int outcome_stream = -1, message_stream = -1;

/* The number in the last line of a file that matches the pattern, if there is one. */
static double number_in(const char* path, const char* pattern, double otherwise) {
    FILE* file = fopen(path, "r");
    char line[4096];
    while (file && fgets(line, sizeof line, file)) sscanf(line, pattern, &otherwise);
    return otherwise;
}

/* Negative if the interactor has failed. */
static double share_after(int code) {
    if (SPEAKS_KATTIS) return code == 42 ? number_in("score_multiplier.txt", "%lf", 1) : code == 43 ? 0 : -1;
    const double percentage = number_in("said", "partially correct (%lf", -1);
    if (percentage >= 0) return percentage / 100;
    if (code == 7) return number_in("said", "points %lf", -1);
    return code == 0 ? 1 : code == 1 || code == 2 || code == 4 || code == 8 ? 0 : -1;
}

static void report(int code, void* unused) {
    (void)unused;
    if (outcome_stream < 0) _exit(1);
    fflush(NULL);
    const double share = share_after(code);
    DIR* files = opendir(folder);
    for (struct dirent* file; files && (file = readdir(files));) unlinkat(dirfd(files), file->d_name, 0);
    rmdir(folder);
    if (!(share >= 0 && share <= 1)) _exit(1);
    dprintf(outcome_stream, "%.12g\n", share);
    dprintf(message_stream, "translate:%s\n", share == 1 ? "success" : share == 0 ? "wrong" : "partial");
    _exit(0);
}

/* What is registered first runs last, once the interactor's own files are closed. */
__attribute__((constructor(101))) static void report_at_exit(void) { on_exit(report, NULL); }

#ifdef __cplusplus
extern "C" {
#endif
int __real_main(int argc, char** argv);

int __wrap_main(int argc, char** argv) {
    static char input[] = "input", output[] = "output", answer[] = "/dev/null", feedback[] = "./";
    static char* for_kattis[] = {input, input, answer, feedback, NULL};
    static char* for_testlib[] = {input, input, output, answer, NULL};
    if (argc < 3) _exit(1);
    /* The solution opens its input first, and each side waits until a pipe has two ends. */
    const int to = open(argv[2], O_WRONLY);
    const int from = open(argv[1], O_RDONLY);
    if (to < 0 || from < 0 || !mkdtemp(folder) || chdir(folder)) _exit(1);
    FILE* copy = fopen(input, "w");
    char piece[4096];
    for (ssize_t size; copy && (size = read(0, piece, sizeof piece)) > 0;) fwrite(piece, 1, size, copy);
    if (!copy || ferror(copy) || fclose(copy)) _exit(1);
    /* CMS shows the contestant what a manager says, so the interactor's own words go to a file. */
    outcome_stream = dup(1);
    message_stream = dup(2);
    if (dup2(from, 0) < 0 || dup2(to, 1) < 0 || dup2(creat("said", 0600), 2) < 0) _exit(1);
    close(from);
    close(to);
    signal(SIGPIPE, SIG_IGN);
    return __real_main(4, SPEAKS_KATTIS ? for_kattis : for_testlib);
}
#ifdef __cplusplus
}
#endif
