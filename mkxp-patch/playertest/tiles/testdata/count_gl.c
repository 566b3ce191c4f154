/* Preloaded into a player, this counts its draws and its uploads of pixels. The two
 * counts lie in the file that KIRIN_GL_CALLS names. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { DRAWS, UPLOADS };
static int64_t *counts;

/* No counted function has more than ten arguments, or one that is not a word. */
typedef intptr_t W;
typedef void (*Function)(W, W, W, W, W, W, W, W, W, W);

#define COUNTED(F)                                                                             \
    F(glDrawElements, DRAWS, 1) F(glBlitFramebuffer, DRAWS, 1) F(glTexImage2D, UPLOADS, i != 0) \
    F(glTexSubImage2D, UPLOADS, 1) F(glCompressedTexSubImage2D, UPLOADS, 1)

#define DEFINE(name, kind, count)                                              \
    static Function real_##name;                                               \
    static void name(W a, W b, W c, W d, W e, W f, W g, W h, W i, W j) {       \
        counts[kind] += count;                                                 \
        real_##name(a, b, c, d, e, f, g, h, i, j);                             \
    }
COUNTED(DEFINE)

Function SDL_GL_GetProcAddress(const char *wanted) {
    Function (*find)(const char *);
    *(void **)&find = dlsym(RTLD_NEXT, "SDL_GL_GetProcAddress");
    if (!counts)
        counts = mmap(NULL, 2 * sizeof *counts, PROT_WRITE, MAP_SHARED, open(getenv("KIRIN_GL_CALLS"), O_RDWR), 0);
#define OFFER(name, kind, count)                                \
    if (strcmp(wanted, #name) == 0 && (real_##name = find(wanted))) \
        return name;
    COUNTED(OFFER)
    return find(wanted);
}
