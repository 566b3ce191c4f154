/* "Optimized tilesets", "Which tiles are on the GPU" and "Counters" in kirin.h. */
#include "pixels.h"

static kirin_game game;
static kirin_tileset tileset;
static Log logged;
static Map map;
static Placed placed;

static kirin_status try_tileset(const char *name) {
    kirin_tileset unused;
    return kirin_tileset_open(game, name, &unused, &(kirin_tileset_info){0});
}

static void opens_only_what_is_optimized(void) {
    EQUAL(try_tileset(TILESET), KIRIN_NOT_FOUND);
    EQUAL(read_map(game, 1, KIRIN_RGBA, &map), KIRIN_NOT_FOUND);
    OK(optimize(game, KIRIN_RGBA, 0));
    EQUAL(try_tileset(PICTURE), KIRIN_NOT_FOUND);
    EQUAL(try_tileset("Graphics/Tilesets/Desert"), KIRIN_NOT_FOUND);

    kirin_tileset_info info;
    OK(kirin_tileset_open(game, "graphics\\TILESETS\\meadow", &tileset, &info));
    CHECK(info.width == TILESET_WIDTH && info.height == TILESET_HEIGHT && info.format == KIRIN_RGBA);
    EQUAL(counters_of(game).tilesets_opened, 1);
    EQUAL(counters_of(game).fallbacks, 0);
}

static void reads_rectangles(void) {
    OK(check_whole(tileset));
    srand(1);
    for (int i = 0; i < 300; i++) {
        const int width = 1 + rand() % (i % 2 ? TILESET_WIDTH : 3), height = 1 + rand() % (i % 2 ? 100 : 3);
        const int x = rand() % (TILESET_WIDTH - width + 1), y = rand() % (TILESET_HEIGHT - height + 1);
        OK(kirin_tileset_read(tileset, x, y, width, height, map.pixels, 4 * (size_t)(width * height)));
        CHECK(is_rectangle(map.pixels, 4 * (size_t)width, x, y, width, height));
    }
    const int32_t outside[][4] = {{-1, 0, 1, 1}, {0, -1, 1, 1}, {0, 0, 0, 1}, {0, 0, 1, -1}, {255, 0, 2, 1},
                                  {0, TILESET_HEIGHT, 1, 1}, {1, 1, INT32_MAX, INT32_MAX}, {INT32_MAX, 0, 1, 1}};
    for (size_t i = 0; i < COUNT(outside); i++) {
        const int32_t *r = outside[i];
        EQUAL(kirin_tileset_read(tileset, r[0], r[1], r[2], r[3], map.pixels, sizeof map.pixels), KIRIN_BAD_ARGUMENT);
    }
}

static void reads_maps(void) {
    for (int id = 1; id <= MAP_COUNT; id++) {
        OK(read_map(game, id, KIRIN_RGBA, &map));
        CHECK(is_map(&map));
        EQUAL(map.info.width, 256);
        EQUAL(map.info.height, (map.info.tile_count + 7) / 8 * 32);
        EQUAL(map.info.pixel_bytes, 4 * map.info.width * map.info.height);
        for (int slot = 1; slot < map.info.tile_count; slot++)
            CHECK(map.tiles[slot - 1] < map.tiles[slot]);
    }
    EQUAL(read_map(game, MAP_COUNT + 1, KIRIN_RGBA, &map), KIRIN_NOT_FOUND);
    EQUAL(read_map(game, -1, KIRIN_RGBA, &map), KIRIN_NOT_FOUND);
    EQUAL(read_map(game, 1, KIRIN_ASTC, &map), KIRIN_BAD_ARGUMENT);
    EQUAL(read_map(game, 1, 2, &map), KIRIN_BAD_ARGUMENT);
}

static void expect_place(kirin_atlas atlas, int32_t tile, int32_t slot, int32_t uploads) {
    OK(place(atlas, tileset, tile, &placed));
    EQUAL(placed.at.slot, slot);
    EQUAL(placed.at.uploads, uploads);
    CHECK(is_placed(&placed, tile));
}

static void pages_tiles_in_and_out(void) {
    const kirin_counters before = counters_of(game);
    const kirin_atlas atlas = open_atlas(game, 3);
    expect_place(atlas, 400, 0, 1);
    const uint32_t epoch = placed.at.epoch;
    expect_place(atlas, 401, 1, 1);
    expect_place(atlas, INT32_MAX, 2, 1);
    expect_place(atlas, 400, 0, 0);
    EQUAL(placed.at.epoch, epoch);
    expect_place(atlas, 402, 1, 1);
    CHECK(placed.at.epoch != epoch);

    const kirin_counters after = counters_of(game);
    EQUAL(after.tiles_paged_in - before.tiles_paged_in, 4);
    EQUAL(after.tiles_evicted, 1);
    EQUAL(after.bytes_resident, 3 * TILE_BYTES);
    EQUAL(place(atlas, tileset, KIRIN_FIRST_TILE - 1, &placed), KIRIN_BAD_ARGUMENT);
    OK(kirin_atlas_close(atlas));
    EQUAL(counters_of(game).bytes_resident, 0);

    kirin_atlas refused;
    EQUAL(kirin_atlas_open(game, KIRIN_RGBA, 0, &refused), KIRIN_BAD_ARGUMENT);
    EQUAL(kirin_atlas_open(game, KIRIN_RGBA, KIRIN_MAX_SLOTS + 1, &refused), KIRIN_BAD_ARGUMENT);
    EQUAL(kirin_atlas_open(game, -1, 8, &refused), KIRIN_BAD_ARGUMENT);
    OK(kirin_atlas_close(open_atlas(game, KIRIN_MAX_SLOTS)));
}

/* After a hint of the map in `map`, its first tile brings all but one that is there. */
static void expect_one_read(void (*hint)(void)) {
    const kirin_atlas atlas = open_atlas(game, MOST_TILES);
    expect_place(atlas, map.tiles[1], 0, 1);
    const kirin_counters before = counters_of(game);
    hint();
    expect_place(atlas, map.tiles[0], 1, map.info.tile_count);
    EQUAL(placed.slots[1], -1);
    for (int i = 2; i < map.info.tile_count; i++) {
        kirin_placement again;
        OK(kirin_atlas_place(atlas, tileset, map.tiles[i], &again, NULL, NULL, 0));
        CHECK(again.slot == placed.slots[i] && again.uploads == 0);
        CHECK(is_tile(placed.pixels + i * TILE_BYTES, 4 * KIRIN_TILE_SIZE, map.tiles[i]));
    }
    EQUAL(counters_of(game).variants_loaded, before.variants_loaded + 1);
    EQUAL(counters_of(game).tiles_paged_in, before.tiles_paged_in);
    OK(kirin_atlas_close(atlas));
}

static void hint_by_file(void) {
    OK(kirin_hint_file(game, "data\\map003.rxdata"));
    OK(kirin_hint_file(game, "Data/Map999.rxdata"));
}

static void hint_by_tiles(void) {
    /* A map's table has empty cells and autotiles, and repeats itself. */
    int32_t table[3 + MOST_TILES] = {0, 48, map.tiles[2]};
    memcpy(table + 3, map.tiles, sizeof map.tiles);
    OK(kirin_hint_tiles(tileset, table, 3 + (size_t)map.info.tile_count));
}

static void counts_fallbacks(void) {
    char text[256];
    size_t length;
    OK(kirin_get_fallbacks(game, text, sizeof text, &length));
    EQUAL(length, 0);
    const int lines = logged.lines;
    OK(kirin_tileset_note_fallback(tileset, "drawn\ninto"));
    OK(kirin_tileset_note_fallback(tileset, "drawn\ninto"));
    OK(kirin_get_fallbacks(game, text, sizeof text, &length));
    TEXT(text, "2\t" TILESET ".png: drawn into\n");
    EQUAL(counters_of(game).fallbacks, 2);
    EQUAL(logged.lines, lines + 1);
}

static void keeps_games_apart(void) {
    const kirin_game other = open_game();
    EQUAL(place(open_atlas(other, 8), tileset, 400, &placed), KIRIN_BAD_ARGUMENT);
    OK(kirin_close(other));
    OK(check_whole(tileset));
}

static void serves_astc_only_if_stored(void) {
    kirin_atlas atlas;
    OK(kirin_atlas_open(game, KIRIN_ASTC, MOST_TILES, &atlas));
    EQUAL(place(atlas, tileset, 400, &placed), KIRIN_BAD_ARGUMENT);

    OK(optimize(game, KIRIN_ASTC, 0));
    kirin_tileset compressed;
    kirin_tileset_info info;
    OK(kirin_tileset_open(game, TILESET, &compressed, &info));
    EQUAL(info.format, KIRIN_ASTC);
    OK(read_map(game, 1, KIRIN_RGBA, &map));
    const size_t decoded = map.info.pixel_bytes;
    OK(read_map(game, 1, KIRIN_ASTC, &map));
    EQUAL(map.info.pixel_bytes, decoded / 4);

    /* A row of blocks is 128 bytes in a tile, and eight times that in a map's atlas. */
    enum { BLOCK_ROWS = 8, ROW = KIRIN_TILE_BYTES(KIRIN_ASTC) / BLOCK_ROWS };
    OK(place(atlas, compressed, map.tiles[1], &placed));
    for (int row = 0; row < BLOCK_ROWS; row++)
        CHECK(memcmp(placed.pixels + row * ROW, map.pixels + (row * KIRIN_TILES_PER_ROW + 1) * ROW, ROW) == 0);
    OK(check_whole(tileset)); /* one that was open keeps its exact pixels */
}

int main(void) {
    game = open_logged(&logged);
    opens_only_what_is_optimized();
    reads_rectangles();
    reads_maps();
    pages_tiles_in_and_out();
    OK(read_map(game, 3, KIRIN_RGBA, &map));
    expect_one_read(hint_by_file);
    expect_one_read(hint_by_tiles);
    counts_fallbacks();
    keeps_games_apart();
    serves_astc_only_if_stored();
    OK(kirin_close(game));
    return 0;
}
