/* app HOST ARGUMENT...: loads a host that is a library, and libkirin with it, and calls
 * its main() on another thread, as an Android activity does. */
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static int count;

static void *play(void *arguments) {
    int (*host)(int, char **) = NULL;
    void *library = dlopen(*(char **)arguments, RTLD_NOW);
    if (library)
        *(void **)&host = dlsym(library, "main");
    if (!host)
        fprintf(stderr, "%s\n", dlerror());
    exit(host ? host(count, arguments) : 1);
}

int main(int argc, char **argv) {
    pthread_t thread;
    count = argc - 1;
    sigset_t all;
    sigfillset(&all);
    return pthread_create(&thread, NULL, play, argv + 1) || pthread_sigmask(SIG_BLOCK, &all, NULL) || pthread_join(thread, NULL);
}
