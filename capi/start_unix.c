//go:build unix

/* Starts Go on Linux, Android and macOS, and leaves the process as it was. */
#include "host.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#else
#include <sys/auxv.h>
extern char **environ;
#endif

static int is_go_setting(const char *variable) {
    static const char *const names[] = KIRIN_GO_SETTINGS;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strncmp(variable, names[i], strlen(names[i])) == 0 && variable[strlen(names[i])] == '=')
            return 1;
    return 0;
}

/* Returns what the system hands a new program: its one argument, its environment,
 * and then macOS's path or Linux's auxiliary vector. Each list ends with NULL. Go
 * reads them on a thread of its own and keeps them, so they are copies. */
static char **program_arguments(void) {
    enum { auxiliary_tags = 64 };
    size_t variables = 0;
    while (environ && environ[variables])
        variables++;
    char **const arguments = calloc(3 + variables + 2 * auxiliary_tags, sizeof *arguments), **next = arguments;
    if (!arguments)
        abort(); /* as Go would */
    *next++ = "libkirin";
    next++;
    for (size_t i = 0; i < variables; i++)
        if (!is_go_setting(environ[i]) && (*next = strdup(environ[i])))
            next++;
    next++;
#ifdef __APPLE__
    *next = arguments[0];
#else
    for (uintptr_t tag = 1; tag < auxiliary_tags; tag++)
        if ((next[1] = (char *)getauxval(tag))) {
            next[0] = (char *)tag;
            next += 2;
        }
#endif
    return arguments;
}

/* The signals that Go takes as it starts, SIGPIPE first, and the host's handlers for them. */
static const int taken[] = {SIGPIPE, SIGURG, SIGBUS, SIGFPE, SIGSEGV};
enum { taken_count = sizeof taken / sizeof *taken };
static struct sigaction at_load[taken_count];

static void read_handlers(struct sigaction *handlers) {
    for (int i = 0; i < taken_count; i++)
        sigaction(taken[i], NULL, &handlers[i]);
}

/* A handler that the host has installed since it loaded the library stays, as it
 * would if Go had started first. So does SIGPIPE's, which we have no use for: Ruby
 * leaves a signal alone if it has a handler, and a script that wrote to a closed
 * socket would end the player where it should get EPIPE. */
static void return_handlers(const struct sigaction *hosts) {
    for (int i = 0; i < taken_count; i++)
        if (taken[i] == SIGPIPE || hosts[i].sa_handler != at_load[i].sa_handler)
            sigaction(taken[i], &hosts[i], NULL);
    kirin_adopt_signal_handlers();
}

static struct rlimit hosts_files;

/* The priority puts this before Go's constructor, should Go start itself. */
__attribute__((constructor(101))) static void note_process(void) {
    read_handlers(at_load);
    getrlimit(RLIMIT_NOFILE, &hosts_files);
}

void kirin_start_runtime(kirin_runtime_entry entry) {
    static char **arguments; /* static, so that a leak checker sees them in use */
    arguments = program_arguments();
    struct sigaction handlers[taken_count];
    read_handlers(handlers);
    getrlimit(RLIMIT_NOFILE, &hosts_files);

    /* Go's threads inherit this mask, so they take none of the host's signals but
     * SIGCHLD and SIGPROF, which Go insists on. */
    sigset_t all, hosts_mask;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &hosts_mask);
    entry(1, arguments);
    return_handlers(handlers);
    pthread_sigmask(SIG_SETMASK, &hosts_mask, NULL);
}

void kirin_restore_process(int started_itself) {
    /* Go raises the limit on open files, and children would inherit that. */
    setrlimit(RLIMIT_NOFILE, &hosts_files);
    if (started_itself)
        sigaction(SIGPIPE, &at_load[0], NULL);
}
