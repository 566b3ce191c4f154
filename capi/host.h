/* What the Go side calls in C. */
#ifndef KIRIN_HOST_H
#define KIRIN_HOST_H

#ifdef _WIN32
#define KIRIN_API __declspec(dllexport)
#define KIRIN_INTERNAL
#else
#define KIRIN_INTERNAL __attribute__((visibility("hidden")))
#endif

#include "kirin.h"

/* Sets the calling thread's message, which need not end with a NUL. */
KIRIN_INTERNAL void kirin_set_error(const char *message, size_t length);

KIRIN_INTERNAL void kirin_call_log(void (*log)(void *, const char *), void *user, const char *line);

/* Undoes Go's taking of SIGPIPE. */
KIRIN_INTERNAL void kirin_return_sigpipe(void);

#endif
