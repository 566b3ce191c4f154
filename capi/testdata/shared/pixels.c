#include "pixels.h"

enum { ROW_BYTES = 4 * TILESET_WIDTH };

static const uint8_t *original;

static void read_original(void) {
    size_t size;
    original = read_file("original.rgba", &size);
    EQUAL(size, ROW_BYTES * TILESET_HEIGHT);
}

bool is_rectangle(const uint8_t *pixels, size_t stride, int x, int64_t y, int width, int height) {
    static const uint8_t transparent[ROW_BYTES];
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_original);
    for (int row = 0; row < height; row++) {
        const uint8_t *want = y + row < TILESET_HEIGHT ? original + (y + row) * ROW_BYTES : transparent;
        if (memcmp(pixels + row * stride, want + 4 * x, 4 * (size_t)width) != 0)
            return false;
    }
    return true;
}

bool is_tile(const uint8_t *pixels, size_t stride, int32_t tile) {
    const int64_t n = tile - KIRIN_FIRST_TILE;
    return is_rectangle(pixels, stride, n % KIRIN_TILES_PER_ROW * KIRIN_TILE_SIZE,
                        n / KIRIN_TILES_PER_ROW * KIRIN_TILE_SIZE, KIRIN_TILE_SIZE, KIRIN_TILE_SIZE);
}

bool is_map(const Map *map) {
    for (int slot = 0; slot < map->info.height / KIRIN_TILE_SIZE * KIRIN_TILES_PER_ROW; slot++) {
        const int x = slot % KIRIN_TILES_PER_ROW * KIRIN_TILE_SIZE, y = slot / KIRIN_TILES_PER_ROW * KIRIN_TILE_SIZE;
        const int32_t tile = slot < map->info.tile_count ? map->tiles[slot] : INT32_MAX;
        if (!is_tile(map->pixels + y * ROW_BYTES + 4 * x, ROW_BYTES, tile))
            return false;
    }
    return map->info.tile_count > 0;
}

bool is_placed(const Placed *placed, int32_t tile) {
    for (int i = 0; i < placed->at.uploads; i++)
        if (placed->slots[i] == placed->at.slot)
            return is_tile(placed->pixels + i * TILE_BYTES, 4 * KIRIN_TILE_SIZE, tile);
    return placed->at.uploads == 0;
}

kirin_status check_whole(kirin_tileset tileset) {
    const size_t size = ROW_BYTES * TILESET_HEIGHT;
    uint8_t *pixels = malloc(size);
    const kirin_status status = kirin_tileset_read(tileset, 0, 0, TILESET_WIDTH, TILESET_HEIGHT, pixels, size);
    CHECK(status != KIRIN_OK || is_rectangle(pixels, ROW_BYTES, 0, 0, TILESET_WIDTH, TILESET_HEIGHT));
    free(pixels);
    return status;
}
