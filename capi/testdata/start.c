/* start THREADS: Go starts with the first call, and the process stays the host's. */
#include "game.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static void handler(int number) {
    (void)number;
}

static void *first_call(void *unused) {
    OK(kirin_close(open_game()));
    return unused;
}

static rlim_t file_limit(void) {
    struct rlimit files;
    EQUAL(getrlimit(RLIMIT_NOFILE, &files), 0);
    return files.rlim_cur;
}

/* A host that takes its signals with sigwait() blocks them, in the threads that it knows of. */
static void gos_threads_take_no_signal(void) {
    sigset_t term;
    sigemptyset(&term);
    sigaddset(&term, SIGTERM);
    EQUAL(pthread_sigmask(SIG_BLOCK, &term, NULL), 0);
    EQUAL(kill(getpid(), SIGTERM), 0);
    int received;
    EQUAL(sigwait(&term, &received), 0);
}

int main(int argc, char **argv) {
    EQUAL(argc, 2);
    const rlim_t files = file_limit();
    EQUAL(kirin_abi_version(), KIRIN_ABI_VERSION);
    kirin_adopt_signal_handlers();
    EQUAL(count_matches("/proc/self/task/*"), atoi(argv[1]));

    signal(SIGSEGV, handler);
    signal(SIGURG, handler);
    pthread_t threads[8];
    for (size_t i = 0; i < COUNT(threads); i++)
        threads[i] = start_thread(first_call, NULL);
    for (size_t i = 0; i < COUNT(threads); i++)
        join_thread(threads[i]);

    const int taken[] = {SIGSEGV, SIGURG};
    for (size_t i = 0; i < COUNT(taken); i++) {
        struct sigaction action;
        EQUAL(sigaction(taken[i], NULL, &action), 0);
        CHECK(action.sa_handler == handler && (action.sa_flags & SA_ONSTACK));
    }
    EQUAL(file_limit(), files);
    TEXT(getenv("GOMEMLIMIT"), "1G");
    gos_threads_take_no_signal();
    return 0;
}
