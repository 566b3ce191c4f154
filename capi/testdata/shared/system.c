#include "system.h"

#include <errno.h>
#include <glob.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <ucontext.h>

uint8_t *read_file(const char *path, size_t *size) {
    struct stat info;
    EQUAL(stat(path, &info), 0);
    *size = (size_t)info.st_size;
    uint8_t *data = malloc(*size + 1);
    FILE *file = fopen(path, "rb");
    CHECK(data && file);
    EQUAL(fread(data, 1, *size, file), *size);
    fclose(file);
    return data;
}

void write_file(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    CHECK(file);
    EQUAL(fwrite(data, 1, size, file), size);
    EQUAL(fclose(file), 0);
}

bool is_there(const char *path) {
    struct stat info;
    return lstat(path, &info) == 0;
}

int64_t count_matches(const char *pattern) {
    glob_t found;
    const int64_t count = glob(pattern, 0, NULL, &found) == 0 ? (int64_t)found.gl_pathc : 0;
    globfree(&found);
    return count;
}

double now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e9 + now.tv_nsec;
}

void sleep_ms(int ms) {
    struct timespec left = {ms / 1000, ms % 1000 * 1000000L};
    while (nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
}

pthread_t start_thread(void *(*body)(void *), void *argument) {
    pthread_t thread;
    EQUAL(pthread_create(&thread, NULL, body, argument), 0);
    return thread;
}

void join_thread(pthread_t thread) {
    EQUAL(pthread_join(thread, NULL), 0);
}

#ifdef __ANDROID__

/* Bionic has no makecontext(). The old stack pointer waits in a register that the body keeps. */
__attribute__((naked, noinline)) static void call_on_stack(__attribute__((unused)) void (*body)(void),
                                                           __attribute__((unused)) void *top) {
#if defined(__aarch64__)
    __asm__("stp x19, x30, [sp, #-16]!; mov x19, sp; mov sp, x1; blr x0; mov sp, x19; ldp x19, x30, [sp], #16; ret");
#elif defined(__arm__)
    __asm__("push {r4, lr}; mov r4, sp; mov sp, r1; blx r0; mov sp, r4; pop {r4, pc}");
#else
    __asm__("push %rbx; mov %rsp, %rbx; mov %rsi, %rsp; call *%rdi; mov %rbx, %rsp; pop %rbx; ret");
#endif
}

void run_in_fiber(void (*body)(void)) {
    enum { size = 64 << 10 };
    char *stack = aligned_alloc(16, size);
    call_on_stack(body, stack + size);
    free(stack);
}

#else

void run_in_fiber(void (*body)(void)) {
    ucontext_t caller, fiber;
    EQUAL(getcontext(&fiber), 0);
    fiber.uc_link = &caller;
    fiber.uc_stack.ss_size = 64 << 10;
    fiber.uc_stack.ss_sp = malloc(fiber.uc_stack.ss_size);
    makecontext(&fiber, body, 0);
    EQUAL(swapcontext(&caller, &fiber), 0);
    free(fiber.uc_stack.ss_sp);
}

#endif

int64_t status_field(const char *path, const char *label) {
    FILE *file = fopen(path, "r");
    CHECK(file);
    char line[256];
    int64_t value = -1;
    while (fgets(line, sizeof line, file))
        if (strncmp(line, label, strlen(label)) == 0)
            value = atoll(line + strlen(label));
    fclose(file);
    CHECK(value >= 0);
    return value;
}

/* A thread that runs either goes back to sleep or is put off its core. */
static long other_threads_switches(void) {
    struct rusage all, mine;
    getrusage(RUSAGE_SELF, &all);
    getrusage(RUSAGE_THREAD, &mine);
    return all.ru_nvcsw + all.ru_nivcsw - mine.ru_nvcsw - mine.ru_nivcsw;
}

void wait_until_idle(int ms) {
    for (int tries = 0; tries < 20; tries++) {
        const long before = other_threads_switches();
        sleep_ms(ms);
        if (other_threads_switches() == before)
            return;
    }
    CHECK(!"the library's threads keep running");
}
