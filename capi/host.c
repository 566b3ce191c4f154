/* The parts of the library that deal with the process, and never enter Go. */
#include "host.h"

#include <stdio.h>
#include <string.h>

#ifndef _WIN32
#include <signal.h>
#endif

static __thread char last_error[KIRIN_MAX_MESSAGE];

void kirin_set_error(const char *message, size_t length) {
    if (length >= sizeof last_error)
        length = sizeof last_error - 1;
    memcpy(last_error, message, length);
    last_error[length] = '\0';
}

size_t kirin_last_error(char *message, size_t capacity) {
    if (message && capacity)
        snprintf(message, capacity < sizeof last_error ? capacity : sizeof last_error, "%s", last_error);
    return strlen(last_error);
}

void kirin_call_log(void (*log)(void *, const char *), void *user, const char *line) {
    log(user, line);
}

uint32_t kirin_abi_version(void) {
    return KIRIN_ABI_VERSION;
}

void kirin_adopt_signal_handlers(void) {
#ifndef _WIN32
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) != 0 || (action.sa_flags & SA_ONSTACK) ||
            action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN)
            continue;
        action.sa_flags |= SA_ONSTACK;
        sigaction(number, &action, NULL);
    }
#endif
}
