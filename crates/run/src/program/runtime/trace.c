/* Takes the calls of the compiler's sanitizer coverage, and leaves a trace when the program ends.
 * program/trace.rs reads the trace. */

#include <fcntl.h>

#ifdef CANNOT_BE_TRACED
#error tracing needs GCC 12 or later, or Clang
#endif

/* Unlike the server, these are called from every block of the program. */
#pragma GCC reset_options

enum { EDGES = 4096, COMPARISONS = 256 };

static struct {
    uint64_t blocks;
    int64_t sides[COMPARISONS][2];
    uint32_t hits[EDGES];
} trace;

static uint32_t last_block;

/* The caller's place, wherever the program was loaded, spread over 12 bits. */
#define PLACE ((uint32_t)((char *)__builtin_return_address(0) - (char *)&trace) * 2654435761u >> 20)

EXTERN UNTRACED void __sanitizer_cov_trace_pc(void) {
    uint32_t block = PLACE;
    trace.blocks++;
    trace.hits[block ^ last_block]++;
    last_block = block >> 1;
}

/* The compiler passes every side as unsigned, while most are signed. */
#define ON_COMPARISON(name, type)                            \
    EXTERN UNTRACED void name(u##type left, u##type right) { \
        int64_t *sides = trace.sides[PLACE % COMPARISONS];   \
        sides[0] = (type)left;                               \
        sides[1] = (type)right;                              \
    }

ON_COMPARISON(__sanitizer_cov_trace_cmp1, int8_t)
ON_COMPARISON(__sanitizer_cov_trace_cmp2, int16_t)
ON_COMPARISON(__sanitizer_cov_trace_cmp4, int32_t)
ON_COMPARISON(__sanitizer_cov_trace_cmp8, int64_t)
ON_COMPARISON(__sanitizer_cov_trace_const_cmp1, int8_t)
ON_COMPARISON(__sanitizer_cov_trace_const_cmp2, int16_t)
ON_COMPARISON(__sanitizer_cov_trace_const_cmp4, int32_t)
ON_COMPARISON(__sanitizer_cov_trace_const_cmp8, int64_t)

/* Reals are scaled in an input, so these would be no hints. */
EXTERN UNTRACED void __sanitizer_cov_trace_cmpf(float left, float right) { (void)left, (void)right; }
EXTERN UNTRACED void __sanitizer_cov_trace_cmpd(double left, double right) { (void)left, (void)right; }

/* `cases` holds their number, their width, and then each. */
EXTERN UNTRACED void __sanitizer_cov_trace_switch(uint64_t value, void *cases) {
    uint64_t *listed = (uint64_t *)cases;
    int64_t *sides = trace.sides[PLACE % COMPARISONS];
    sides[0] = value;
    sides[1] = listed[0] ? listed[2 + trace.blocks % listed[0]] : value;
}

UNTRACED __attribute__((destructor(101))) static void leave_trace(void) {
    long file = syscall(SYS_openat, CURRENT_FOLDER, "casewright-trace", O_WRONLY | O_CREAT, 0600);
    syscall(SYS_write, file, &trace, sizeof trace);
}
