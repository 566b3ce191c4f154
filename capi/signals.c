/* Lets Go's signal handlers and a host's live in one process. */
#include "host.h"

#ifdef _WIN32

void kirin_adopt_signal_handlers(void) {}

#else

#include <signal.h>

void kirin_adopt_signal_handlers(void) {
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) != 0 || (action.sa_flags & SA_ONSTACK) ||
            action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN)
            continue;
        action.sa_flags |= SA_ONSTACK;
        sigaction(number, &action, NULL);
    }
}

#endif
