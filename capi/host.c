/* Messages, the log and the version: the parts that never enter Go. */
#include "host.h"

#include <string.h>

#ifdef _WIN32

static char *last_error(void) {
    static __thread char message[KIRIN_MAX_MESSAGE];
    return message;
}

#else

#include <pthread.h>
#include <stdlib.h>

/* Not __thread: because of Go, dlopen() must fit all of the library's thread-local
 * data into a reserve of about this size, which GL drivers draw on too. */
static pthread_key_t message_key;
static int has_key;

static void create_key(void) {
    has_key = pthread_key_create(&message_key, free) == 0;
}

/* Returns the thread's message, or NULL if there is no memory for one. */
static char *last_error(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_key);
    if (!has_key)
        return NULL;
    char *message = pthread_getspecific(message_key);
    if (!message && (message = calloc(1, KIRIN_MAX_MESSAGE)) && pthread_setspecific(message_key, message) != 0) {
        free(message);
        return NULL;
    }
    return message;
}

#endif

/* Copies as much as fits, but no part of a UTF-8 character, and a NUL. */
static void copy_text(char *to, size_t capacity, const char *from, size_t length) {
    if (length >= capacity) {
        length = capacity - 1;
        for (int back = 0; back < 3 && length > 0 && (from[length] & 0xc0) == 0x80; back++)
            length--;
    }
    memcpy(to, from, length);
    to[length] = '\0';
}

void kirin_set_error(const char *message, size_t length) {
    char *kept = last_error();
    if (kept)
        copy_text(kept, KIRIN_MAX_MESSAGE, message, length);
}

size_t kirin_last_error(char *message, size_t capacity) {
    const char *kept = last_error();
    if (!kept)
        kept = "";
    const size_t length = strlen(kept);
    if (message && capacity)
        copy_text(message, capacity, kept, length);
    return length;
}

void kirin_call_log(void (*log)(void *, const char *), void *user, const char *line) {
    log(user, line);
}

uint32_t kirin_abi_version(void) {
    return KIRIN_ABI_VERSION;
}
