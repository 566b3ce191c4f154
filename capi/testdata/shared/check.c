#include "check.h"

#include <inttypes.h>
#include <unistd.h>

static __thread const char *current = "";

void during(const char *activity) {
    current = activity;
}

const char *message(void) {
    static __thread char text[KIRIN_MAX_MESSAGE];
    kirin_last_error(text, sizeof text);
    return text;
}

static void give_up(const char *file, int line) {
    fprintf(stderr, "  at %s:%d %s\n  last error: %s\n", file, line, current, message());
    _exit(1);
}

void check_equal(int64_t got, int64_t want, const char *what, const char *file, int line) {
    if (got != want) {
        fprintf(stderr, "%s is %" PRId64 ", not %" PRId64 "\n", what, got, want);
        give_up(file, line);
    }
}

void check_text(const char *got, const char *want, bool whole, const char *file, int line) {
    if (whole ? strcmp(got, want) != 0 : !strstr(got, want)) {
        fprintf(stderr, "\"%s\" %s \"%s\"\n", got, whole ? "is not" : "lacks", want);
        give_up(file, line);
    }
}

void figure(const char *name, double value) {
    printf("%s %f\n", name, value);
}
