/* Games opened and closed over and over, each on a new thread, leave nothing behind. */
#include "calls.h"

enum { CYCLES = 40 };

/* Odd cycles leave every handle, and a running job, for kirin_close(). */
static void *cycle(void *number) {
    static Caller caller;
    const bool tidy = *(int *)number % 2 == 0;
    const kirin_game game = open_game();
    caller.handles = open_handles(game);
    for (size_t i = 0; i < call_count; i++)
        if (!calls[i].undoes || (tidy && calls[i].takes != 1u << GAME))
            OK(make_call(&calls[i], &caller));
    during("");
    kirin_job job;
    OK(kirin_mount(game, "1.rgssad", NULL));
    OK(kirin_optimize_start(game, KIRIN_RGBA, 0, &job));
    OK(kirin_close(game));
    return NULL;
}

typedef struct Held {
    int64_t descriptors, threads, goroutines, bytes;
} Held;

static Held held_after(int cycles) {
    for (int i = 0; i < cycles; i++)
        join_thread(start_thread(cycle, &i));
    /* Descriptors first: a collection would close those that were merely dropped. */
    Held held = {.descriptors = count_matches("/proc/self/fd/*")};
    held.bytes = probe_live_bytes();
    held.threads = status_field("/proc/self/status", "Threads:");
    held.goroutines = probe_goroutines();
    return held;
}

int main(void) {
    const Held before = held_after(4), after = held_after(CYCLES);
    EQUAL(probe_handles(), 0);
    EQUAL(after.descriptors, before.descriptors);
    /* The runtime adds a thread now and then. A leak would add one a cycle, or every other. */
    CHECK(after.goroutines - before.goroutines < CYCLES / 4);
    CHECK(after.threads - before.threads < CYCLES / 4);
    figure("bytes-a-cycle", (double)(after.bytes - before.bytes) / CYCLES);
    return 0;
}
