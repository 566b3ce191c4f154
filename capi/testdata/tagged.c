/* With memory tagging on, text that ends anywhere in its block of the heap is taken, and the
 * host's own mistakes are still caught afterwards. */
#include "game.h"

#include <setjmp.h>
#include <signal.h>

static sigjmp_buf caught;

static void on_fault(int number) {
    siglongjmp(caught, number);
}

int main(void) {
    kirin_options options = game_options();
    options.game_dir = strdup(options.game_dir);
    const kirin_game game = open_with(options);
    for (int length = 0; length < 70; length++) {
        char *name = NULL, *path = malloc(sizeof PICTURE);
        kirin_kind kind;
        CHECK(asprintf(&name, "Audio/%*s\xc3\xa9", length, "") > 0);
        OK(kirin_exists(game, name, &kind));
        EQUAL(try_resolve(game, name, 0), KIRIN_NOT_FOUND);
        EQUAL(kirin_unmount(game, name), KIRIN_NOT_FOUND);
        OK(kirin_resolve(game, "graphics/pictures/title", 0, 0, path, sizeof PICTURE, &(size_t){0}));
    }

    volatile char *const block = malloc(16);
    volatile size_t beyond = 16;
    signal(SIGSEGV, on_fault);
    if (sigsetjmp(caught, 1) == 0)
        return block[beyond] | 1;
    return 0;
}
