/* Files, time, threads, and what the process holds. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include "check.h"

#include <pthread.h>

/* The caller frees the result. */
uint8_t *read_file(const char *path, size_t *size);

/* Writes in place, so that whoever has the file open sees the change. */
void write_file(const char *path, const void *data, size_t size);

bool is_there(const char *path);

/* Counts the paths that a shell pattern matches. */
int64_t count_matches(const char *pattern);

double now_ns(void);
void sleep_ms(int ms);

pthread_t start_thread(void *(*body)(void *), void *argument);
void join_thread(pthread_t thread);

/* Runs a body on a stack of its own, as a Ruby Fiber does. */
void run_in_fiber(void (*body)(void));

/* An int that threads share. */
#define LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_SEQ_CST)
#define STORE(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_SEQ_CST)
#define INCREMENT(variable) __atomic_add_fetch(&(variable), 1, __ATOMIC_SEQ_CST)

/* The number after a label, such as "VmRSS:", in a status file of /proc. */
int64_t status_field(const char *path, const char *label);

/* Returns when no other thread has run for this long; fails if that never comes. */
void wait_until_idle(int ms);

/* From probe.go. */
void probe_nothing(void);
int64_t probe_allocations(void);
int64_t probe_live_bytes(void);
int64_t probe_goroutines(void);
int64_t probe_handles(void);

#endif
