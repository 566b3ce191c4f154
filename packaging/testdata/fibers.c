/* Calls the library from stacks at several heights in one large allocation, as Ruby's
 * pool of fibers lays them out on Windows. */
#include <kirin.h>

#include <stdio.h>
#include <windows.h>

enum { mebibyte = 1 << 20, pool_size = 160 * mebibyte };

static kirin_game game;
static int found;

static void look_up(void) {
    kirin_kind kind;
    found += kirin_exists(game, "GAME.INI", &kind) == KIRIN_OK && kind == KIRIN_FILE;
}

/* The old stack pointer waits in a register that the body keeps. */
void call_on_stack(void (*body)(void), void *top) __asm__("call_on_stack");
#ifdef _WIN64
__asm__(".text; call_on_stack: push %rbx; mov %rsp, %rbx; lea -32(%rdx), %rsp; call *%rcx; mov %rbx, %rsp; pop %rbx; ret");
#else
__asm__(".text; call_on_stack: push %ebx; mov %esp, %ebx; mov 12(%ebx), %esp; call *8(%ebx); mov %ebx, %esp; pop %ebx; ret");
#endif

int main(void) {
    const kirin_options options = {.abi_version = KIRIN_ABI_VERSION, .flags = KIRIN_MOUNT_GAME, .game_dir = "."};
    char *pool = VirtualAlloc(NULL, pool_size, MEM_COMMIT, PAGE_READWRITE);
    if (!pool || kirin_open(&options, &game) != KIRIN_OK)
        return 1;
    for (int top = mebibyte; top <= pool_size; top += mebibyte)
        call_on_stack(look_up, pool + top);
    if (IsThreadAFiber() || !ConvertThreadToFiber(NULL))
        return 1;
    /* A host may use Windows's own fibers too. */
    call_on_stack(look_up, pool + pool_size);
    printf("%d", found);
    return !IsThreadAFiber() || kirin_close(game) != KIRIN_OK;
}
