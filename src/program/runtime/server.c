/* A fork server, linked into a program for a search. It is C and C++ at once.
 *
 * It makes its system calls by number, since a solution may have a `read` or a `fork` of its own. */

#include <stdint.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>

/* This file is compiled with the program's own flags in every build, and must not trace itself. */
#ifdef __clang__
#define UNTRACED __attribute__((no_sanitize("coverage")))
#else
#define UNTRACED __attribute__((no_sanitize_coverage))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Declared here, since their headers would double the time that this file takes to compile. */
char *getenv(const char *name);
long syscall(long number, ...);
enum { FROM_START = 0, CHILD_SIGNAL = 17, SIGNAL_BITS = 0x7f };

/* The mutant that a schema is to be; 0 is the original. */
int casewright_variant;

enum { REQUESTS = 198, REPLIES = 199 };

/* Runs before the program's own constructors, which may read input. Only a run returns from it. */
UNTRACED __attribute__((constructor(101))) static void serve(void) {
    const char *variant = getenv("CASEWRIGHT_VARIANT");
    for (; variant && *variant; variant++) casewright_variant = 10 * casewright_variant + *variant - '0';

    uint32_t request[2];
    /* An ordinary run has no such file. */
    while (syscall(SYS_read, REQUESTS, request, sizeof request) == sizeof request) {
        syscall(SYS_lseek, 0, 0, FROM_START);
        syscall(SYS_lseek, 1, 0, FROM_START);
        long child = syscall(SYS_clone, CHILD_SIGNAL, 0, 0, 0, 0);
        if (child == 0) {
            struct itimerval limit = {{0, 0}, {request[1] / 1000, request[1] % 1000 * 1000}};
            syscall(SYS_setitimer, ITIMER_PROF, &limit, 0);
            casewright_variant = request[0];
            return;
        }
        int status;
        struct rusage usage;
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) != child) syscall(SYS_exit_group, 1);
        int32_t reply[3];
        reply[0] = status & SIGNAL_BITS ? -(status & SIGNAL_BITS) : status >> 8;
        reply[1] = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 + usage.ru_utime.tv_usec +
                   usage.ru_stime.tv_usec;
        reply[2] = usage.ru_maxrss;
        syscall(SYS_write, REPLIES, reply, sizeof reply);
    }
}

#ifdef __cplusplus
}
#endif
