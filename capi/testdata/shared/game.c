#include "game.h"

const uint8_t one_pixel_png[] = {
    137, 80, 78, 71, 13, 10, 26, 10, 0, 0, 0, 13, 73, 72, 68, 82, 0, 0, 0, 1, 0, 0, 0, 1,
    8, 6, 0, 0, 0, 31, 21, 196, 137, 0, 0, 0, 13, 73, 68, 65, 84, 120, 156, 99, 96, 100, 98, 102,
    1, 0, 0, 25, 0, 11, 231, 90, 70, 164, 0, 0, 0, 0, 73, 69, 78, 68, 174, 66, 96, 130,
};

kirin_options game_options(void) {
    return (kirin_options){.abi_version = KIRIN_ABI_VERSION, .game_dir = "game", .cache_dir = "cache"};
}

kirin_game open_with(kirin_options options) {
    kirin_game game = 0;
    OK(kirin_open(&options, &game));
    CHECK(game > 0);
    OK(kirin_mount(game, options.game_dir, NULL));
    return game;
}

kirin_game open_game(void) {
    return open_with(game_options());
}

static void append_line(void *user, const char *line) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    Log *log = user;
    pthread_mutex_lock(&mutex);
    const size_t used = strlen(log->text);
    snprintf(log->text + used, sizeof log->text - used, "%s\n", line);
    log->lines++;
    pthread_mutex_unlock(&mutex);
}

kirin_game open_logged(Log *log) {
    memset(log, 0, sizeof *log);
    kirin_options options = game_options();
    options.log = append_line;
    options.log_user = log;
    return open_with(options);
}

kirin_status optimize(kirin_game game, kirin_format format, uint32_t flags) {
    kirin_job job;
    OK(kirin_optimize_start(game, format, flags, &job));
    const kirin_status status = kirin_job_wait(job, -1, NULL);
    OK(kirin_job_close(job));
    return status;
}

kirin_state state_of(kirin_game game) {
    kirin_state state = -1;
    OK(kirin_optimize_state(game, &state));
    return state;
}

kirin_counters counters_of(kirin_game game) {
    kirin_counters counters;
    OK(kirin_get_counters(game, &counters));
    return counters;
}

kirin_tileset open_tileset(kirin_game game) {
    kirin_tileset tileset;
    kirin_tileset_info info;
    OK(kirin_tileset_open(game, TILESET, &tileset, &info));
    return tileset;
}

kirin_atlas open_atlas(kirin_game game, int32_t slots) {
    kirin_atlas atlas;
    OK(kirin_atlas_open(game, KIRIN_RGBA, slots, &atlas));
    return atlas;
}

kirin_status try_resolve(kirin_game game, const char *name, uint32_t flags) {
    char path[256];
    size_t length;
    return kirin_resolve(game, name, flags, 0, path, sizeof path, &length);
}

kirin_status read_map(kirin_game game, int32_t id, kirin_format format, Map *map) {
    return kirin_map_read(game, id, format, &map->info, map->tiles, MOST_TILES, map->pixels, sizeof map->pixels);
}

kirin_status place(kirin_atlas atlas, kirin_tileset tileset, int32_t tile, Placed *placed) {
    return kirin_atlas_place(atlas, tileset, tile, &placed->at, placed->slots, placed->pixels, MOST_TILES);
}
