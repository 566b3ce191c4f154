/* On each call from a host's thread, Go asks Windows which allocation holds the stack, and
 * ends the process if that starts over 64 MiB below. Ruby cuts the stacks of hundreds of
 * fibers from one allocation. A call from so high up is made on a stack of its own. */
#include "host.h"

#include <windows.h>

#undef crosscall2
extern void crosscall2(void (*function)(void *), void *arguments, int size, size_t context);

enum { highest = 60 << 20, spare_stack = 1 << 20 };

struct call {
    void (*function)(void *);
    void *arguments;
    int size;
    size_t context;
    void *caller;
};

static void WINAPI call_and_go_back(void *parameter) {
    const struct call *call = parameter;
    crosscall2(call->function, call->arguments, call->size, call->context);
    SwitchToFiber(call->caller);
}

/* GetCurrentFiber() draws a false warning from GCC 12. */
#pragma GCC diagnostic ignored "-Warray-bounds"

/* Returns false if there is no memory for it. */
static BOOL call_on_spare_stack(struct call *call) {
    void *const spare = CreateFiberEx(0, spare_stack, FIBER_FLAG_FLOAT_SWITCH, call_and_go_back, call);
    if (!spare)
        return FALSE;
    const BOOL was_fiber = IsThreadAFiber();
    call->caller = was_fiber ? GetCurrentFiber() : ConvertThreadToFiberEx(NULL, FIBER_FLAG_FLOAT_SWITCH);
    if (call->caller)
        SwitchToFiber(spare);
    DeleteFiber(spare);
    if (call->caller && !was_fiber)
        ConvertFiberToThread();
    return call->caller != NULL;
}

void kirin_cross_into_go(void (*function)(void *), void *arguments, int size, size_t context) {
    struct call call = {function, arguments, size, context, NULL};
    MEMORY_BASIC_INFORMATION stack;
    const BOOL too_high = VirtualQuery(&call, &stack, sizeof stack) && (uintptr_t)&call - (uintptr_t)stack.AllocationBase > highest;
    if (!too_high || !call_on_spare_stack(&call))
        crosscall2(function, arguments, size, context);
}
