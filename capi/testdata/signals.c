/* The signals that Go has a use for still mean what the host says. With the
 * argument "ignored", the host was started with SIGPIPE ignored. */
#include "calls.h"

#include <errno.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

static int received[NSIG];

static void count(int number) {
    INCREMENT(received[number]);
}

static void handle(int number) {
    const struct sigaction action = {.sa_handler = count, .sa_flags = SA_RESTART};
    EQUAL(sigaction(number, &action, NULL), 0);
    kirin_adopt_signal_handlers();
}

static void write_to_broken_pipe(void) {
    int ends[2];
    EQUAL(pipe(ends), 0);
    close(ends[0]);
    CHECK(write(ends[1], "", 1) < 0 && errno == EPIPE);
    close(ends[1]);
}

/* Ruby takes the signal only if it finds it as it would be without the library. */
static void sigpipe_is_the_hosts(void (*inherited)(int)) {
    make_every_call();
    CHECK(signal(SIGPIPE, SIG_IGN) == inherited);
    write_to_broken_pipe();
    handle(SIGPIPE);
    make_every_call();
    write_to_broken_pipe();
    EQUAL(LOAD(received[SIGPIPE]), 1);
}

/* A profiler's ticks land on whichever thread is running, Go's included. */
static void work_under_sigprof(void) {
    handle(SIGPROF);
    const struct itimerval often = {{0, 500}, {0, 500}}, never = {{0, 0}, {0, 0}};
    EQUAL(setitimer(ITIMER_PROF, &often, NULL), 0);
    while (LOAD(received[SIGPROF]) < 30)
        make_every_call();
    EQUAL(setitimer(ITIMER_PROF, &never, NULL), 0);
}

/* Go interrupts its own threads with SIGURG, and must get by if a host takes it. */
static void work_without_sigurg(void) {
    raise(SIGURG);
    handle(SIGURG);
    make_every_call();
    const int before = LOAD(received[SIGURG]);
    raise(SIGURG);
    CHECK(LOAD(received[SIGURG]) > before);
}

int main(int argc, char **argv) {
    sigpipe_is_the_hosts(argc > 1 && strcmp(argv[1], "ignored") == 0 ? SIG_IGN : SIG_DFL);
    work_under_sigprof();
    work_without_sigurg();
    return 0;
}
