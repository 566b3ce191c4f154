//go:build !android

/* On each call from a stack that is not the thread's own, such as a Ruby Fiber's, Go
 * asks where the thread's stack is. That takes a system call, and on the first thread
 * a reading of /proc. The linker sends the question here, where the answer is kept.
 * Go uses nothing else of the attributes. */
#define _GNU_SOURCE
#include "host.h"

#include <pthread.h>

/* Weak, since a host links the static library without --wrap, and never gets here. */
extern int __real_pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes) __attribute__((weak));

KIRIN_INTERNAL int __wrap_pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes) {
    static __thread void *bottom;
    static __thread size_t size;
    const int is_mine = pthread_equal(thread, pthread_self());
    if (is_mine && size && pthread_attr_init(attributes) == 0 && pthread_attr_setstack(attributes, bottom, size) == 0)
        return 0;
    const int error = __real_pthread_getattr_np(thread, attributes);
    if (is_mine && !error)
        pthread_attr_getstack(attributes, &bottom, &size);
    return error;
}
