/* late NEIGHBOUR LIBRARY: loads the library with dlopen(), as a launcher does, after
 * another that has taken a share of the room for thread-local data. It is not linked
 * to the library, so it has none of the shared checks. */
#include <kirin.h>

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>

static void handler(int number) {
    (void)number;
}

static int fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    return 1;
}

int main(int argc, char **argv) {
    signal(SIGPIPE, handler);
    void *library = NULL;
    for (int i = 1; i < argc; i++)
        if (!(library = dlopen(argv[i], RTLD_NOW)))
            return fail(dlerror());

    kirin_status (*refresh)(kirin_game);
    *(void **)&refresh = dlsym(library, "kirin_refresh");
    if (!refresh || refresh(1) != KIRIN_BAD_HANDLE)
        return fail("kirin_refresh does not answer");
    return signal(SIGPIPE, SIG_DFL) == handler ? 0 : fail("the host's SIGPIPE handler is gone");
}
