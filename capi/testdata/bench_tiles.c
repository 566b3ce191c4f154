/* bench_tiles MAP IMAGE: times what a transfer to that map needs of its tileset,
 * beside SDL_image's decoding of the image, which is what the player does without. */
#include "timing.h"

#include <SDL_image.h>

enum { ROOM = 2048 };

static kirin_game game;
static const char *image;
static char map_file[32], image_file[1024];
static int32_t tiles[ROOM], slots[ROOM];
static uint8_t pixels[ROOM * TILE_BYTES];
static kirin_tileset kept;
static kirin_tileset_info info;
static kirin_atlas one_slot;

static void decode(int turn) {
    (void)turn;
    SDL_Surface *decoded = IMG_Load(image_file);
    CHECK(decoded);
    if (decoded->format->format != SDL_PIXELFORMAT_ABGR8888)
        SDL_FreeSurface(SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_ABGR8888, 0));
    SDL_FreeSurface(decoded);
}

static void transfer(int turn) {
    (void)turn;
    kirin_tileset tileset;
    kirin_placement placement;
    const kirin_atlas atlas = open_atlas(game, ROOM);
    OK(kirin_hint_file(game, map_file));
    OK(kirin_tileset_open(game, image, &tileset, &info));
    OK(kirin_atlas_place(atlas, tileset, tiles[0], &placement, slots, pixels, ROOM));
    CHECK(placement.uploads > 1);
    OK(kirin_tileset_close(tileset));
    OK(kirin_atlas_close(atlas));
}

static void open_and_close(int turn) {
    (void)turn;
    kirin_tileset tileset;
    OK(kirin_tileset_open(game, image, &tileset, &info));
    OK(kirin_tileset_close(tileset));
}

static void place_one(int32_t tile) {
    OK(kirin_atlas_place(one_slot, kept, tile, &(kirin_placement){0}, slots, pixels, 1));
}

/* The stride takes each turn to another part of the file. */
static void page_in(int turn) {
    place_one(KIRIN_FIRST_TILE + turn * 101 % (info.height / KIRIN_TILE_SIZE * KIRIN_TILES_PER_ROW));
}

static void resident(int turn) {
    (void)turn;
    place_one(KIRIN_FIRST_TILE);
}

int main(int argc, char **argv) {
    EQUAL(argc, 3);
    image = argv[2];
    snprintf(map_file, sizeof map_file, "Data/Map%03d.rxdata", atoi(argv[1]));
    snprintf(image_file, sizeof image_file, "game/%s", image);
    game = open_game();
    OK(optimize(game, KIRIN_RGBA, 0));
    kirin_map_info map;
    OK(kirin_map_read(game, atoi(argv[1]), KIRIN_RGBA, &map, tiles, ROOM, pixels, sizeof pixels));
    figure("tiles", map.tile_count);

    const Timed loads[] = {{"decode", decode, 1}, {"transfer", transfer, 1}, {"open", open_and_close, 1}};
    time_side_by_side(loads, COUNT(loads), 20);

    OK(kirin_tileset_open(game, image, &kept, &info));
    one_slot = open_atlas(game, 1);
    const Timed places[] = {{"page-in", page_in, 200}, {"resident", resident, 2000}};
    time_side_by_side(places, COUNT(places), 20);
    return 0;
}
