/* Messages, the log and the version: the parts that never enter Go. */
#include "host.h"

#include <string.h>

static __thread char last_error[KIRIN_MAX_MESSAGE];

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
    copy_text(last_error, sizeof last_error, message, length);
}

size_t kirin_last_error(char *message, size_t capacity) {
    const size_t length = strlen(last_error);
    if (message && capacity)
        copy_text(message, capacity, last_error, length);
    return length;
}

void kirin_call_log(void (*log)(void *, const char *), void *user, const char *line) {
    log(user, line);
}

uint32_t kirin_abi_version(void) {
    return KIRIN_ABI_VERSION;
}
