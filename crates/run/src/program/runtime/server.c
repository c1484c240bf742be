/* Makes a run of the program for each request. process/linux/server.rs has the protocol.
 *
 * Each run is a process of its own. Where it can, it borrows the server's memory, which is restored
 * afterwards; otherwise it is forked. */

#include <sys/resource.h>
#include <sys/time.h>

enum { REQUESTS = 198, REPLIES = 199 };
enum { FROM_START = 0, GET_FLAGS = 1, CHILD_SIGNAL = 17, SIGNAL_BITS = 0x7f };
enum { SHARE_MEMORY = 0x100, AWAIT_END = 0x4000 };
/* The containment lets through only the forks that carry this, so a run cannot fork. */
static const long SERVER_MARK = 0x5e127e12;

/* The mutant that a schema is to be; 0 is the original. */
int casewright_variant;

struct request {
    uint32_t variant, milliseconds;
};

UNTRACED static struct request next_request(void) {
    struct request request;
    if (syscall(SYS_read, REQUESTS, &request, sizeof request) != sizeof request) syscall(SYS_exit_group, 0);
    return request;
}

UNTRACED static void begin_run(struct request request) {
    struct itimerval limit = {{0, 0}, {request.milliseconds / 1000, request.milliseconds % 1000 * 1000}};
    syscall(SYS_setitimer, ITIMER_PROF, &limit, 0);
    syscall(SYS_lseek, 0, 0, FROM_START);
    syscall(SYS_lseek, 1, 0, FROM_START);
    casewright_variant = request.variant;
}

UNTRACED static void reply_once_ended(long run) {
    int status;
    struct rusage usage;
    if (run < 0 || syscall(SYS_wait4, run, &status, 0, &usage) != run) syscall(SYS_exit_group, 1);
    int32_t reply[3];
    reply[0] = status & SIGNAL_BITS ? -(status & SIGNAL_BITS) : status >> 8;
    reply[1] = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 + usage.ru_utime.tv_usec +
               usage.ru_stime.tv_usec;
    reply[2] = usage.ru_maxrss;
    syscall(SYS_write, REPLIES, reply, sizeof reply);
}

/* Only a run returns. */
UNTRACED static void serve_by_forking(void) {
    for (;;) {
        struct request request = next_request();
        long run = syscall(SYS_clone, CHILD_SIGNAL, 0L, SERVER_MARK, 0L, 0L);
        if (run == 0) {
            begin_run(request);
            return;
        }
        reply_once_ended(run);
    }
}

/* Other C libraries cannot change stacks. */
#ifdef __GLIBC__
#include <ucontext.h>

/* What a server needs while a run has the rest of its memory. */
struct server {
    char stack[256 << 10];
    /* A run starts on this one, and at once moves to the program's own. */
    char first_stack[64 << 10];
    struct request request;
    ucontext_t own_context, program_context;
    struct snapshot snapshot;
};

static struct server *the_server;

UNTRACED static int enter_run(void *argument) {
    struct server *server = (struct server *)argument;
    begin_run(server->request);
    return setcontext(&server->program_context);
}

UNTRACED static void serve_from_own_stack(void) {
    /* A faulty run may write over any static variable. */
    struct server *server = the_server;
    save(&server->snapshot);
    for (;;) {
        server->request = next_request();
        char *stack = server->first_stack + sizeof server->first_stack;
        int flags = SHARE_MEMORY | AWAIT_END | CHILD_SIGNAL;
        reply_once_ended(__clone(enter_run, stack, flags, server, SERVER_MARK, 0L, 0L));
        restore(&server->snapshot);
    }
}

/* Returns 1 in each run, or 0 at once if the memory cannot be restored. */
UNTRACED static int serve_by_restoring(void) {
    long memory = syscall(SYS_mmap, 0, sizeof *the_server, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0L);
    the_server = (struct server *)memory;
    /* A run's own mappings come to lie just below, and one that it overruns should crash it. */
    if (memory == -1 || syscall(SYS_mprotect, memory, 1L, PROT_NONE) < 0) return 0;
    if (!plan(&the_server->snapshot)) return 0;
    ucontext_t *own = &the_server->own_context;
    getcontext(own);
    own->uc_stack.ss_sp = the_server->stack;
    own->uc_stack.ss_size = sizeof the_server->stack;
    makecontext(own, serve_from_own_stack, 0);
    return swapcontext(&the_server->program_context, own) == 0;
}
#else
#define serve_by_restoring() 0
#endif

/* Runs before the program's own constructors, which may read input. */
UNTRACED __attribute__((constructor(101))) static void serve(void) {
    const char *variant = getenv("CASEWRIGHT_VARIANT");
    for (; variant && *variant; variant++) casewright_variant = 10 * casewright_variant + *variant - '0';
    int is_ordinary_run = syscall(SYS_fcntl, REQUESTS, GET_FLAGS) < 0;
    if (!is_ordinary_run && !serve_by_restoring()) serve_by_forking();
}
