/* Every function with each pointer NULL, and with every sort of wrong handle.
 * Prints the functions that it tried. */
#include "calls.h"

static Caller caller;

static void with_null_pointers(const Call *call) {
    for (caller.spoil = 1;; caller.spoil++) {
        const kirin_status status = make_call(call, &caller);
        if (caller.spoil > caller.pointers) {
            OK(status);
            break;
        }
        EQUAL(status, KIRIN_BAD_ARGUMENT);
        CHECK(strstr(message(), "NULL"));
    }
    caller.spoil = 0;
}

static void with_handle(const Call *call, int kind, int32_t wrong) {
    const int32_t right = caller.handles.of[kind];
    caller.handles.of[kind] = wrong;
    EQUAL(make_call(call, &caller), KIRIN_BAD_HANDLE);
    CONTAINS(message(), "handle");
    caller.handles.of[kind] = right;
}

static void with_wrong_handles(const Call *call, Handles stale) {
    for (int kind = 0; kind < HANDLE_KINDS; kind++) {
        if (!(call->takes & 1u << kind))
            continue;
        const int32_t right = caller.handles.of[kind];
        const int32_t invented[] = {0, -1, INT32_MIN, INT32_MAX, -right, right + (1 << 20), stale.of[kind]};
        for (size_t i = 0; i < COUNT(invented); i++)
            with_handle(call, kind, invented[i]);
        for (int other = 0; other < HANDLE_KINDS; other++)
            if (other != kind)
                with_handle(call, kind, caller.handles.of[other]);
    }
}

int main(void) {
    const Handles stale = open_handles(open_game());
    OK(kirin_close(stale.of[GAME]));
    caller.handles = open_handles(open_game());

    for (size_t i = 0; i < call_count; i++)
        with_wrong_handles(&calls[i], stale);
    for (size_t i = 0; i < call_count; i++) {
        with_null_pointers(&calls[i]);
        if (strstr(calls[i].name, "_close"))
            EQUAL(make_call(&calls[i], &caller), KIRIN_BAD_HANDLE);
        puts(calls[i].name);
    }
    EQUAL(probe_handles(), 0);
    return 0;
}
