/* Makes each sort of lookup many times, and prints how often each allocated. The
 * calls of access() mark where each sort begins and ends, for strace. */
#include "game.h"

#include <unistd.h>

enum { TIMES = 2000 };

static kirin_game game;

static void hit(void) {
    OK(try_resolve(game, "graphics/pictures/title", 0));
}

static void accented_hit(void) {
    OK(try_resolve(game, "AUDIO\\ROUT\xc3\x89", 0));
}

static void fresh_hit(void) {
    OK(try_resolve(game, "graphics/pictures/title", KIRIN_FRESH));
}

static void miss(void) {
    EQUAL(try_resolve(game, "graphics/pictures/absent", 0), KIRIN_NOT_FOUND);
}

static void exists(void) {
    OK(kirin_exists(game, PICTURE, &(kirin_kind){0}));
}

static void does_not_exist(void) {
    OK(kirin_exists(game, "Graphics/Nowhere/absent.png", &(kirin_kind){0}));
}

static void locate(void) {
    char path[256];
    OK(kirin_locate(game, "game", "graphics/pictures/title.png", &(kirin_kind){0}, path, sizeof path, &(size_t){0}));
}

static void no_tileset(void) {
    EQUAL(kirin_tileset_open(game, PICTURE, &(kirin_tileset){0}, &(kirin_tileset_info){0}), KIRIN_NOT_FOUND);
}

static void repeat(const char *name, void (*lookup)(void)) {
    char mark[64];
    snprintf(mark, sizeof mark, "begin-%s", name);
    lookup(); /* the first may begin to watch a folder */
    const int64_t before = probe_allocations();
    CHECK(access(mark, F_OK) != 0);
    for (int i = 0; i < TIMES; i++)
        lookup();
    CHECK(access("end", F_OK) != 0);
    figure(name, (double)(probe_allocations() - before) / TIMES);
}

static void hit_in_fiber(void) {
    repeat("fiber-hit", hit);
}

int main(void) {
    kirin_options options = game_options();
    options.cache_dir = NULL; /* so that no work is left for the background */
    game = open_with(options);
    OK(kirin_mount(game, "rtp", NULL));
    OK(kirin_mount(game, "patch.zip", NULL));
    OK(kirin_refresh(game));
    repeat("hit", hit);
    run_in_fiber(hit_in_fiber);
    repeat("accented-hit", accented_hit);
    repeat("no-tileset", no_tileset);
    repeat("fresh-hit", fresh_hit);
    repeat("miss", miss);
    repeat("exists", exists);
    repeat("does-not-exist", does_not_exist);
    repeat("locate", locate);
    return 0;
}
