/* Puts the memory of a process back as it was, which is cheaper than forking a copy of it. */

#include <sys/mman.h>

enum {
    MAX_STEPS = 512,
    MAX_COPIED = 2 << 20,
    MAX_PAGES = 1 << 20,
    /* A smaller mapping is quicker to copy whole than to fault in again. */
    MAX_COPIED_WHOLE = 256 << 10,
    CURRENT_FOLDER = -100,
};

enum action { UNMAP, DISCARD, COPY };

struct step {
    enum action action;
    uintptr_t start, length;
};

/* It has to lie in shared memory, which is all that it leaves alone. */
struct snapshot {
    long heap_end;
    uintptr_t step_count, copied;
    struct step steps[MAX_STEPS];
    char copies[MAX_COPIED];
    char maps[1 << 16];
    char is_resident[MAX_PAGES];
};

/* Steps beyond the last place are only counted. */
UNTRACED static void add_step(struct snapshot *it, enum action action, uintptr_t start, uintptr_t end) {
    struct step step = {action, start, end - start};
    if (it->step_count < MAX_STEPS) it->steps[it->step_count] = step;
    it->step_count++;
    if (action == COPY) it->copied += step.length;
}

/* A page that is not resident has not been written to, so the kernel can give it anew. */
UNTRACED static int plan_large_mapping(struct snapshot *it, uintptr_t start, uintptr_t end) {
    uintptr_t page = getpagesize(), pages = (end - start) / page;
    if (pages > MAX_PAGES || syscall(SYS_mincore, start, end - start, it->is_resident) < 0) return 0;
    for (uintptr_t first = 0, next = 0; first < pages; first = next) {
        int is_resident = it->is_resident[first] & 1;
        while (next < pages && (it->is_resident[next] & 1) == is_resident) next++;
        add_step(it, is_resident ? COPY : DISCARD, start + first * page, start + next * page);
    }
    return 1;
}

/* Also passes over the character after the number. */
UNTRACED static uintptr_t read_hexadecimal(const char **text) {
    uintptr_t number = 0;
    for (char digit; (digit = *(*text)++) >= '0';) number = 16 * number + (digit < 'a' ? digit - '0' : digit - 'a' + 10);
    return number;
}

UNTRACED static int read_maps(struct snapshot *it) {
    long file = syscall(SYS_openat, CURRENT_FOLDER, "/proc/self/maps", 0), length = 0, got;
    while ((got = syscall(SYS_read, file, it->maps + length, sizeof it->maps - length)) > 0) length += got;
    syscall(SYS_close, file);
    return got == 0 && length < (long)sizeof it->maps;
}

/* Lists what `restore` has to do. 0 if that is too much, or cannot be known. */
UNTRACED static int plan(struct snapshot *it) {
    if (!read_maps(it)) return 0;
    it->heap_end = syscall(SYS_brk, 0);
    uintptr_t last_end = 0;
    /* A line starts as `400000-401000 rw-p`. */
    for (const char *text = it->maps; *text;) {
        uintptr_t start = read_hexadecimal(&text), end = read_hexadecimal(&text);
        /* Whatever a run maps, and all that its stack grows by, lies in a gap. */
        if (start > last_end) add_step(it, UNMAP, last_end, start);
        last_end = end;
        if (text[1] == 'w' && text[3] == 'p') {
            if (end - start <= MAX_COPIED_WHOLE) add_step(it, COPY, start, end);
            else if (!plan_large_mapping(it, start, end)) return 0;
        }
        while (*text++ != '\n') continue;
    }
    return it->step_count <= MAX_STEPS && it->copied <= MAX_COPIED;
}

UNTRACED static void save(struct snapshot *it) {
    char *copy = it->copies;
    for (const struct step *step = it->steps; step < it->steps + it->step_count; step++) {
        if (step->action != COPY) continue;
        __builtin_memcpy(copy, (char *)step->start, step->length);
        copy += step->length;
    }
}

UNTRACED static void restore(const struct snapshot *it) {
    syscall(SYS_brk, it->heap_end);
    const char *copy = it->copies;
    for (const struct step *step = it->steps; step < it->steps + it->step_count; step++) {
        if (step->action == UNMAP) syscall(SYS_munmap, step->start, step->length);
        if (step->action == DISCARD) syscall(SYS_madvise, step->start, step->length, MADV_DONTNEED);
        if (step->action != COPY) continue;
        __builtin_memcpy((char *)step->start, copy, step->length);
        copy += step->length;
    }
}
