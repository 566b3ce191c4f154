/* Lets Go's signal handlers and a host's live in one process. */
#include "host.h"

#ifdef _WIN32

void kirin_adopt_signal_handlers(void) {}

void kirin_return_sigpipe(void) {}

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

/* Go's constructor takes SIGPIPE, which we have no use for. Ruby leaves a signal
 * alone if it has a handler, so a script that wrote to a closed socket would end
 * the player where it should get EPIPE. The signal is therefore put back. */
static struct sigaction hosts_sigpipe = {.sa_handler = SIG_DFL};

/* Apple's linker keeps no priorities between files, so there it gets the default. */
#ifndef __APPLE__
__attribute__((constructor(101))) static void save_sigpipe(void) {
    sigaction(SIGPIPE, NULL, &hosts_sigpipe);
}
#endif

/* Go has one handler for all its signals, and always takes SIGURG. */
static int go_has_sigpipe(void) {
    struct sigaction sigpipe, sigurg;
    return sigaction(SIGPIPE, NULL, &sigpipe) == 0 && sigaction(SIGURG, NULL, &sigurg) == 0 &&
           (sigpipe.sa_flags & SA_SIGINFO) && sigpipe.sa_sigaction == sigurg.sa_sigaction;
}

/* In the shared library this runs after Go's constructor. From the static one it
 * may be linked before it, so Go calls it too as the runtime starts. */
__attribute__((constructor)) void kirin_return_sigpipe(void) {
    if (go_has_sigpipe())
        sigaction(SIGPIPE, &hosts_sigpipe, NULL);
}

#endif
