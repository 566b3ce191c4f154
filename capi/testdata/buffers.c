/* Buffers that are too small, and just large enough. Nothing past one is written. */
#include "calls.h"

enum { CANARY = 0xa5, CANARY_BYTES = 64 };

static Handles handles;

static void *guarded(size_t size) {
    uint8_t *buffer = malloc(size + CANARY_BYTES);
    CHECK(buffer);
    return memset(buffer, CANARY, size + CANARY_BYTES);
}

static void release(void *buffer, size_t size) {
    for (size_t i = 0; i < CANARY_BYTES; i++)
        EQUAL(((uint8_t *)buffer)[size + i], CANARY);
    free(buffer);
}

static kirin_status get_text(int which, char *text, size_t capacity, size_t *length) {
    const kirin_game game = handles.of[GAME];
    kirin_kind kind;
    switch (which) {
    case 0: return kirin_resolve(game, "graphics/pictures/title", 0, 0, text, capacity, length);
    case 1: return kirin_resolve(game, "graphics/pictures/title", 0, 1, text, capacity, length);
    case 2: return kirin_list(game, "graphics", text, capacity, length);
    case 3: return kirin_list(game, "graphics/pictures/empty", text, capacity, length);
    case 4: return kirin_locate(game, "game", "graphics/pictures/new.png", &kind, text, capacity, length);
    case 5: return kirin_list_physical(game, "game", "data", text, capacity, length);
    case 6: return kirin_get_fallbacks(game, text, capacity, length);
    default: return kirin_job_report(handles.of[JOB], text, capacity, length);
    }
}
enum { TEXT_CALLS = 8 };

static void text_needs_its_length_and_a_nul(int which) {
    static char whole[1 << 16];
    size_t needed, length;
    OK(get_text(which, whole, SIZE_MAX, &needed));
    EQUAL(get_text(which, NULL, 0, &length), KIRIN_TOO_SMALL);
    EQUAL(length, needed);
    for (size_t capacity = 0; capacity <= needed + 1; capacity++) {
        char *text = guarded(capacity);
        length = SIZE_MAX;
        EQUAL(get_text(which, text, capacity, &length), capacity > needed ? KIRIN_OK : KIRIN_TOO_SMALL);
        EQUAL(length, needed);
        CHECK(capacity <= needed || (memcmp(text, whole, needed) == 0 && text[needed] == '\0'));
        release(text, capacity);
    }
}

static kirin_status read_rectangle(size_t capacity) {
    uint8_t *pixels = guarded(capacity);
    const kirin_status status = kirin_tileset_read(handles.of[TILES], 20, 20, 33, 45, pixels, capacity);
    release(pixels, capacity);
    return status;
}

static kirin_status read_map_into(kirin_map_info *info, size_t tile_count, size_t pixel_bytes) {
    int32_t *tiles = guarded(tile_count * sizeof *tiles);
    uint8_t *pixels = guarded(pixel_bytes);
    const kirin_status status =
        kirin_map_read(handles.of[GAME], 1, KIRIN_RGBA, info, tiles, tile_count, pixels, pixel_bytes);
    release(tiles, tile_count * sizeof *tiles);
    release(pixels, pixel_bytes);
    return status;
}

static kirin_status place_into(int32_t tile, kirin_placement *placement, size_t capacity) {
    int32_t *slots = guarded(capacity * sizeof *slots);
    uint8_t *pixels = guarded(capacity * TILE_BYTES);
    const kirin_status status =
        kirin_atlas_place(handles.of[ATLAS], handles.of[TILES], tile, placement, slots, pixels, capacity);
    release(slots, capacity * sizeof *slots);
    release(pixels, capacity * TILE_BYTES);
    return status;
}

static void pixels_need_their_size(void) {
    EQUAL(read_rectangle(4 * 33 * 45 - 1), KIRIN_TOO_SMALL);
    OK(read_rectangle(4 * 33 * 45));

    kirin_map_info info;
    EQUAL(kirin_map_read(handles.of[GAME], 1, KIRIN_RGBA, &info, NULL, 0, NULL, 0), KIRIN_TOO_SMALL);
    const size_t count = (size_t)info.tile_count, bytes = info.pixel_bytes;
    EQUAL(read_map_into(&info, count - 1, bytes), KIRIN_TOO_SMALL);
    EQUAL(read_map_into(&info, count, bytes - 1), KIRIN_TOO_SMALL);
    OK(read_map_into(&info, count, bytes));
}

static void a_refused_placement_changes_nothing(void) {
    static Map map;
    OK(read_map(handles.of[GAME], 1, KIRIN_RGBA, &map));
    const size_t count = (size_t)map.info.tile_count;
    kirin_placement placement;
    EQUAL(place_into(map.tiles[0], &placement, 0), KIRIN_TOO_SMALL);
    EQUAL(placement.uploads, 1);

    OK(kirin_hint_file(handles.of[GAME], "Data/Map001.rxdata"));
    EQUAL(place_into(map.tiles[0], &placement, count - 1), KIRIN_TOO_SMALL);
    EQUAL(placement.uploads, count);
    EQUAL(counters_of(handles.of[GAME]).bytes_resident, 0);
    OK(place_into(map.tiles[0], &placement, count));
    EQUAL(placement.uploads, count);
    OK(place_into(INT32_MAX, &placement, 1));
}

int main(void) {
    handles = open_handles(open_game());
    OK(kirin_tileset_note_fallback(handles.of[TILES], "drawn into"));
    for (int which = 0; which < TEXT_CALLS; which++)
        text_needs_its_length_and_a_nul(which);
    pixels_need_their_size();
    a_refused_placement_changes_nothing();
    OK(kirin_close(handles.of[GAME]));
    return 0;
}
