/* In a child of fork() every call is refused, and the parent goes on unharmed. */
#include "calls.h"

#include <sys/wait.h>
#include <unistd.h>

static Caller caller;

static void fork_and_call(void) {
    const pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        alarm(60); /* entering Go would hang */
        for (size_t i = 0; i < call_count; i++)
            EQUAL(make_call(&calls[i], &caller), KIRIN_FORKED);
        CONTAINS(message(), "fork");
        EQUAL(kirin_abi_version(), KIRIN_ABI_VERSION);
        kirin_adopt_signal_handlers();
        exit(0);
    }
    int status;
    EQUAL(waitpid(child, &status, 0), child);
    EQUAL(status, 0);
}

int main(void) {
    fork_and_call(); /* the runtime may still be starting */

    const kirin_game game = open_game();
    kirin_job job;
    OK(kirin_optimize_start(game, KIRIN_RGBA, 0, &job));
    caller.handles = (Handles){{[GAME] = game, [JOB] = job}};
    do
        fork_and_call();
    while (kirin_job_wait(job, 1, NULL) == KIRIN_RUNNING);
    OK(kirin_job_wait(job, 0, NULL));
    OK(kirin_close(game));
    make_every_call();
    return 0;
}
