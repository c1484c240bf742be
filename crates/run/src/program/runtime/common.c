/* Opens the one file that is linked into a program for a search. It is C and C++ at once.
 *
 * System calls are made by number, since a solution may have a `read` or a `fork` of its own. */

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdint.h>
#include <sys/syscall.h>

/* This file is compiled with the program's own flags in every build, and must not trace itself. */
#ifdef __clang__
#define UNTRACED __attribute__((no_sanitize("coverage")))
#elif __GNUC__ >= 12
#define UNTRACED __attribute__((no_sanitize_coverage))
#else
#define UNTRACED
#define CANNOT_BE_TRACED
#endif

/* The server's time goes to the kernel, and optimising it would double the time to compile it. */
#pragma GCC optimize("O0")

#ifdef __cplusplus
#define EXTERN extern "C"
#else
#define EXTERN extern
#endif

/* Declared here, since their headers would double the time that this file takes to compile. */
EXTERN char *getenv(const char *name);
EXTERN long syscall(long number, ...);
EXTERN int getpagesize(void);
EXTERN int __clone(int (*start)(void *), void *stack, int flags, void *argument, ...);
