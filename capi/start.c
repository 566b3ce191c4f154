/* When the Go runtime starts: at the first call that needs it. Until then the
 * library does nothing to the process, so a host can still decide against it.
 *
 * Left to itself, Go starts from a constructor. The library is therefore linked
 * with `-E kirin_constructor`, which makes Go's linker install internal/constructor
 * instead. That hands Go's own constructor to us, to call later. */
#include "host.h"

static kirin_runtime_entry runtime_entry;
int kirin_has_started;

KIRIN_IN_REGISTER void kirin_on_load(kirin_runtime_entry entry) {
    runtime_entry = entry;
}

/* A thread that comes second goes on to wait for Go, as the first does. */
void kirin_start_once(void) {
    if (!__atomic_exchange_n(&kirin_has_started, 1, __ATOMIC_ACQ_REL) && runtime_entry)
        kirin_start_runtime(runtime_entry);
}

void kirin_go_is_up(void) {
    kirin_restore_process(!runtime_entry);
}
