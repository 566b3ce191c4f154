/* Every call works from a thread with a small stack, and from fibers. */
#include "calls.h"

#include <limits.h>

static void *on_thread(void *unused) {
    make_every_call();
    return unused;
}

/* Go remembers a thread's stack, so this changes it under Go's feet both ways. */
static void *on_fibers(void *unused) {
    run_in_fiber(make_every_call);
    make_every_call();
    run_in_fiber(make_every_call);
    return unused;
}

int main(void) {
    const size_t small = 32 << 10, least = (size_t)PTHREAD_STACK_MIN;
    pthread_attr_t attributes;
    pthread_t thread;
    EQUAL(pthread_attr_init(&attributes), 0);
    EQUAL(pthread_attr_setstacksize(&attributes, small > least ? small : least), 0);
    EQUAL(pthread_create(&thread, &attributes, on_thread, NULL), 0);
    join_thread(thread);

    join_thread(start_thread(on_fibers, NULL));
    run_in_fiber(make_every_call);
    return 0;
}
