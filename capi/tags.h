/* Memory tagging on arm64 gives each 16 bytes of a host's heap a tag, and ends the process
 * for a read under the wrong one. Go's routines for text read in aligned pieces of 32
 * bytes, and so past the end of a string (golang/go#59090). A thread's checks are
 * therefore off while it is in Go. Go's own threads inherit that from the first call. */
#ifndef KIRIN_TAGS_H
#define KIRIN_TAGS_H

#include <stdint.h>

#if defined(__aarch64__) && defined(__linux__)

#include <sys/auxv.h>

static int has_tags;

__attribute__((constructor)) static void look_for_tags(void) {
    enum { mte = 1 << 18 }; /* HWCAP2_MTE, which older headers lack */
    has_tags = (getauxval(AT_HWCAP2) & mte) != 0;
}

/* Sets the register TCO, by a name that needs no new assembler, and returns what it held. */
static inline uint64_t override_tag_checks(uint64_t value) {
    uint64_t before = 0;
    if (has_tags)
        __asm__ volatile("mrs %0, S3_3_C4_C2_7\n\tmsr S3_3_C4_C2_7, %1" : "=&r"(before) : "r"(value) : "memory");
    return before;
}

#else

static inline uint64_t override_tag_checks(uint64_t value) {
    return value;
}

#endif

enum { no_tag_checks = 1 << 25 };

#endif
