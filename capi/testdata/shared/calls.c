#include "calls.h"

Handles open_handles(kirin_game game) {
    Handles handles = {{game}};
    OK(kirin_optimize_start(game, KIRIN_RGBA, 0, &handles.of[JOB]));
    OK(kirin_job_wait(handles.of[JOB], -1, NULL));
    handles.of[TILES] = open_tileset(game);
    handles.of[ATLAS] = open_atlas(game, MOST_TILES);
    return handles;
}

static void *required(Caller *caller, const void *pointer) {
    return ++caller->pointers == caller->spoil ? NULL : (void *)pointer;
}

/* Each of these is for use in a CALL. */
#define CALL(function) static kirin_status call_##function(Caller *c)
#define H(kind) c->handles.of[kind]
#define P(pointer) required(c, pointer)
#define TEXT_OUT P(c->text), sizeof c->text, P(&(size_t){0})
#define RETURN_CHECKED(call, is_right)             \
    const kirin_status status = call;              \
    CHECK(status != KIRIN_OK || (is_right));       \
    return status

/* Another thread may have closed the game, and the handle with it. */
static bool closed(kirin_status status) {
    return status == KIRIN_OK || status == KIRIN_BAD_HANDLE;
}

CALL(open) {
    kirin_options options = game_options();
    options.game_dir = P(options.game_dir);
    kirin_game game = 0;
    RETURN_CHECKED(kirin_open(P(&options), P(&game)), kirin_close(game) == KIRIN_OK);
}

CALL(mount) { return kirin_mount(H(GAME), P("patch.zip"), "Patch"); }

CALL(mount_part) { return kirin_mount_part(H(GAME), P("3.rgss3a"), P("Data"), "Part"); }

CALL(mount_listed) {
    const kirin_entry entry = {P("Fonts/Power.ttf"), {.kind = KIRIN_FILE}};
    return kirin_mount_listed(H(GAME), P("assets"), NULL, P(&entry), 1);
}

CALL(unmount) { return kirin_unmount(H(GAME), P("patch.zip")); }
CALL(refresh) { return kirin_refresh(H(GAME)); }

CALL(resolve) {
    RETURN_CHECKED(kirin_resolve(H(GAME), P("graphics/pictures/title"), c->turn % 8 & ~KIRIN_EXACT, 0, TEXT_OUT),
                   strcmp(c->text, PICTURE) == 0);
}

CALL(exists) {
    kirin_kind kind = 0;
    RETURN_CHECKED(kirin_exists(H(GAME), P(PICTURE), P(&kind)), kind == KIRIN_FILE);
}

CALL(stat) {
    kirin_file_info info = {0};
    RETURN_CHECKED(kirin_stat(H(GAME), P(PICTURE), P(&info)), info.size == strlen("game/" PICTURE));
}

CALL(list) { RETURN_CHECKED(kirin_list(H(GAME), P("data"), TEXT_OUT), strcmp(c->text, "Map001.rxdata") == 0); }

CALL(locate) {
    kirin_kind kind = 0;
    RETURN_CHECKED(kirin_locate(H(GAME), P("game"), P("GAME.INI"), P(&kind), TEXT_OUT),
                   kind == KIRIN_FILE && strcmp(c->text, "Game.ini") == 0);
}

CALL(list_physical) {
    RETURN_CHECKED(kirin_list_physical(H(GAME), P("game"), P("data"), TEXT_OUT), strcmp(c->text, "Map001.rxdata") == 0);
}

/* This game was not opened with KIRIN_FOLLOW. paths.c has one that was. */
CALL(in_game_folder) {
    const kirin_status status = kirin_in_game_folder(H(GAME));
    CHECK(status != KIRIN_OK);
    return status == KIRIN_NOT_FOUND ? KIRIN_OK : status;
}

CALL(find) {
    kirin_found found = {0};
    RETURN_CHECKED(kirin_find(H(GAME), P("graphics/pictures/title"), 0, 0, P(&found), TEXT_OUT),
                   found.kind == KIRIN_FILE && strcmp(c->text, PICTURE) == 0);
}

CALL(spell) {
    kirin_kind kind = 0;
    RETURN_CHECKED(kirin_spell(H(GAME), P(""), P("game\\Game.ini"), 0, P(&kind), TEXT_OUT), strcmp(c->text, "game/Game.ini") == 0);
}

CALL(spell_new_name) {
    RETURN_CHECKED(kirin_spell_new_name(H(GAME), P("old"), P("new"), 0, TEXT_OUT), strcmp(c->text, "new") == 0);
}

CALL(spell_patterns) {
    RETURN_CHECKED(kirin_spell_patterns(H(GAME), P(""), P("a*"), 3, 0, TEXT_OUT), strcmp(c->text, "a*") == 0);
}

CALL(tileset_open) {
    kirin_tileset tileset = 0;
    kirin_tileset_info info = {0};
    RETURN_CHECKED(kirin_tileset_open(H(GAME), P(TILESET), P(&tileset), P(&info)),
                   info.height == TILESET_HEIGHT && closed(kirin_tileset_close(tileset)));
}

CALL(tileset_read) {
    enum { SIDE = 50 };
    const int x = c->turn % (TILESET_WIDTH - SIDE), y = c->turn * 97 % (TILESET_HEIGHT - SIDE);
    RETURN_CHECKED(kirin_tileset_read(H(TILES), x, y, SIDE, SIDE, P(c->map.pixels), sizeof c->map.pixels),
                   is_rectangle(c->map.pixels, 4 * SIDE, x, y, SIDE, SIDE));
}

CALL(image_read) {
    enum { SIDE = 50, PITCH = 4 * SIDE + 12 };
    const int x = c->turn % (TILESET_WIDTH - SIDE), y = c->turn * 89 % (TILESET_HEIGHT - SIDE);
    RETURN_CHECKED(kirin_image_read(H(TILES), x, y, SIDE, SIDE, P(c->map.pixels), PITCH, sizeof c->map.pixels),
                   is_rectangle(c->map.pixels, PITCH, x, y, SIDE, SIDE));
}

static const uint8_t unknown_file[] = "a format that only the host can decode";

CALL(image_probe) { return kirin_image_probe(H(GAME), P(unknown_file), KIRIN_PROBE_BYTES, 4096); }

CALL(image_open) {
    static const uint8_t pixels[4 * 40] = {1, 2, 3, 4};
    const kirin_image_file file = {P("strip"), P(unknown_file), sizeof unknown_file, 32, P("ours"), pixels, 40, 1};
    kirin_tileset image = 0;
    kirin_image_info info = {0};
    RETURN_CHECKED(kirin_image_open(H(GAME), P(&file), P(&image), P(&info)),
                   info.width == 40 && !info.is_tileset && closed(kirin_tileset_close(image)));
}

CALL(image_decode) {
    uint8_t pixel[4] = {0};
    kirin_image_info info = {0};
    RETURN_CHECKED(kirin_image_decode(H(GAME), P(one_pixel_png), sizeof one_pixel_png, P(&info), P(pixel), sizeof pixel),
                   info.width == 1 && info.height == 1 && memcmp(pixel, "\1\2\3\4", 4) == 0);
}

CALL(cache_set_limit) { return kirin_cache_set_limit(H(GAME), 1 << 20); }
CALL(cache_get_usage) { return kirin_cache_get_usage(H(GAME), P(&(kirin_cache_usage){0})); }
CALL(cache_clear) { return kirin_cache_clear(H(GAME)); }
CALL(get_image_counters) { return kirin_get_image_counters(H(GAME), P(&(kirin_image_counters){0})); }

CALL(map_read) {
    Map *map = &c->map;
    RETURN_CHECKED(kirin_map_read(H(GAME), 1 + c->turn % MAP_COUNT, KIRIN_RGBA, P(&map->info), P(map->tiles),
                                  MOST_TILES, P(map->pixels), sizeof map->pixels),
                   is_map(map));
}

CALL(atlas_open) {
    kirin_atlas atlas = 0;
    RETURN_CHECKED(kirin_atlas_open(H(GAME), KIRIN_RGBA, 8, P(&atlas)), closed(kirin_atlas_close(atlas)));
}

CALL(hint_file) { return kirin_hint_file(H(GAME), P("Data/Map002.rxdata")); }
CALL(hint_tiles) { return kirin_hint_tiles(H(TILES), P(&(int32_t){KIRIN_FIRST_TILE}), 1); }

CALL(atlas_place) {
    const int32_t tile = KIRIN_FIRST_TILE + c->turn % 1200;
    Placed *placed = &c->placed;
    RETURN_CHECKED(kirin_atlas_place(H(ATLAS), H(TILES), tile, P(&placed->at), P(placed->slots), P(placed->pixels),
                                     MOST_TILES),
                   is_placed(placed, tile));
}

CALL(get_counters) { return kirin_get_counters(H(GAME), P(&(kirin_counters){0})); }
CALL(tileset_note_fallback) { return kirin_tileset_note_fallback(H(TILES), P("drawn into")); }
CALL(get_fallbacks) { return kirin_get_fallbacks(H(GAME), TEXT_OUT); }
CALL(optimize_state) { return kirin_optimize_state(H(GAME), P(&(kirin_state){0})); }

CALL(optimize_start) {
    kirin_job job = 0;
    RETURN_CHECKED(kirin_optimize_start(H(GAME), KIRIN_RGBA, 0, P(&job)),
                   (kirin_job_wait(job, c->turn % 2 ? -1 : 1, NULL), closed(kirin_job_close(job))));
}

CALL(job_wait) { return kirin_job_wait(H(JOB), 1, &(kirin_progress){0}); }
CALL(job_report) { RETURN_CHECKED(kirin_job_report(H(JOB), TEXT_OUT), c->text[0] == '{'); }
CALL(job_cancel) { return kirin_job_cancel(H(JOB)); }
CALL(job_close) { return kirin_job_close(H(JOB)); }
CALL(atlas_close) { return kirin_atlas_close(H(ATLAS)); }
CALL(tileset_close) { return kirin_tileset_close(H(TILES)); }
CALL(clean) { return kirin_clean(H(GAME)); }
CALL(close) { return kirin_close(H(GAME)); }

#define USES(function, kinds) {"kirin_" #function, call_##function, kinds, false}
#define UNDOES(function, kinds) {"kirin_" #function, call_##function, kinds, true}

const Call calls[] = {
    USES(open, 0),
    USES(mount, 1 << GAME),
    USES(mount_part, 1 << GAME),
    USES(mount_listed, 1 << GAME),
    USES(unmount, 1 << GAME),
    USES(refresh, 1 << GAME),
    USES(resolve, 1 << GAME),
    USES(exists, 1 << GAME),
    USES(stat, 1 << GAME),
    USES(list, 1 << GAME),
    USES(locate, 1 << GAME),
    USES(list_physical, 1 << GAME),
    USES(in_game_folder, 1 << GAME),
    USES(find, 1 << GAME),
    USES(spell, 1 << GAME),
    USES(spell_new_name, 1 << GAME),
    USES(spell_patterns, 1 << GAME),
    USES(tileset_open, 1 << GAME),
    USES(tileset_read, 1 << TILES),
    USES(image_read, 1 << TILES),
    USES(image_probe, 1 << GAME),
    USES(image_decode, 1 << GAME),
    USES(image_open, 1 << GAME),
    USES(cache_set_limit, 1 << GAME),
    USES(cache_get_usage, 1 << GAME),
    USES(get_image_counters, 1 << GAME),
    USES(map_read, 1 << GAME),
    USES(atlas_open, 1 << GAME),
    USES(hint_file, 1 << GAME),
    USES(hint_tiles, 1 << TILES),
    USES(atlas_place, 1 << ATLAS | 1 << TILES),
    USES(get_counters, 1 << GAME),
    USES(tileset_note_fallback, 1 << TILES),
    USES(get_fallbacks, 1 << GAME),
    USES(optimize_state, 1 << GAME),
    USES(optimize_start, 1 << GAME),
    USES(job_wait, 1 << JOB),
    USES(job_report, 1 << JOB),
    USES(job_cancel, 1 << JOB),
    UNDOES(job_close, 1 << JOB),
    UNDOES(atlas_close, 1 << ATLAS),
    UNDOES(tileset_close, 1 << TILES),
    UNDOES(cache_clear, 1 << GAME),
    UNDOES(clean, 1 << GAME),
    UNDOES(close, 1 << GAME),
};
const size_t call_count = COUNT(calls);

kirin_status make_call(const Call *call, Caller *caller) {
    during(call->name);
    caller->pointers = 0;
    caller->turn++;
    return call->make(caller);
}

void make_every_call(void) {
    Caller *caller = calloc(1, sizeof *caller);
    caller->handles = open_handles(open_game());
    for (size_t i = 0; i < call_count; i++)
        OK(make_call(&calls[i], caller));
    during("");
    free(caller);
}
