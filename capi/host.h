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

#ifdef __i386__
#define KIRIN_IN_REGISTER __attribute__((regparm(1)))
#else
#define KIRIN_IN_REGISTER
#endif

/* What Go would have run as the library's constructor. */
typedef void (*kirin_runtime_entry)(int argc, char **argv);

/* Runs in its place: see start.c. */
KIRIN_INTERNAL KIRIN_IN_REGISTER void kirin_on_load(kirin_runtime_entry entry);

/* Starts Go unless it has been started. */
KIRIN_INTERNAL void kirin_start_once(void);
KIRIN_INTERNAL extern int kirin_has_started;

/* Calls the entry, hiding from Go the settings that are meant for Go programs. */
KIRIN_INTERNAL void kirin_start_runtime(kirin_runtime_entry entry);

/* Go calls this once it has started, and before any function of kirin.h gets in. */
KIRIN_INTERNAL void kirin_go_is_up(void);

/* Puts back what Go has changed in the process. Go has started itself if the library
 * came from a plain `go build`, without start.c's flag. */
KIRIN_INTERNAL void kirin_restore_process(int started_itself);

/* The variables of the environment that can end or cripple the Go runtime. */
#define KIRIN_GO_SETTINGS {"GODEBUG", "GOGC", "GOMAXPROCS", "GOMEMLIMIT"}

/* The code that cgo writes for each exported function begins by waiting for Go to
 * have started. It includes this header, so that wait now also starts Go. */
extern size_t _cgo_wait_runtime_init_done(void);

static inline size_t kirin_start_and_wait(void) {
    if (!__atomic_load_n(&kirin_has_started, __ATOMIC_ACQUIRE))
        kirin_start_once();
    return _cgo_wait_runtime_init_done();
}

#define _cgo_wait_runtime_init_done kirin_start_and_wait

/* That code then enters Go through crosscall2. For what goes between, see stack_windows.c. */
#ifdef _WIN32
#define crosscall2 kirin_cross_into_go
#endif

#endif
