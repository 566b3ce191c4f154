/* idle [play]: optimizes the game, perhaps plays it, and waits until no thread of
 * the library has run for seconds. Prints the memory that the process then has. */
#include "game.h"

static void play(kirin_game game) {
    Placed *placed = malloc(sizeof *placed);
    const kirin_atlas atlas = open_atlas(game, 2048);
    for (int transfer = 0; transfer < 200; transfer++) {
        OK(kirin_hint_file(game, "Data/Map001.rxdata"));
        const kirin_tileset tileset = open_tileset(game);
        for (int i = 0; i < 20; i++)
            OK(place(atlas, tileset, KIRIN_FIRST_TILE + (transfer * 20 + i), placed));
        OK(try_resolve(game, PICTURE, KIRIN_FRESH));
        OK(kirin_tileset_close(tileset));
    }
    open_tileset(game);
    free(placed);
}

static double kib(const char *label) {
    return (double)status_field("/proc/self/status", label);
}

int main(int argc, char **argv) {
    const kirin_game game = open_game();
    OK(kirin_refresh(game));
    OK(optimize(game, KIRIN_RGBA, 0));
    figure("peak-KiB", kib("VmHWM:"));
    figure("optimized-KiB", kib("RssAnon:"));
    if (argc > 1 && strcmp(argv[1], "play") == 0)
        play(game);
    wait_until_idle(SETTLING_MS);
    figure("idle-KiB", kib("RssAnon:"));
    figure("code-KiB", kib("RssFile:"));
    figure("index-KiB", (double)counters_of(game).index_bytes / 1024);
    OK(kirin_close(game));
    return 0;
}
