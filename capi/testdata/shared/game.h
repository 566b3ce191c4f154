/* The game that fixtures_test.go puts in the working directory, beside "rtp",
 * three archives, and the tileset's pixels as image/png decodes them. */
#ifndef GAME_H
#define GAME_H

#include "system.h"

#define TILESET "Graphics/Tilesets/Meadow"
#define TILESET_FILE "game/" TILESET ".png"
#define OPTIMIZED "game/Graphics/Tilesets/KirinOptimized"
#define PICTURE "Graphics/Pictures/Title.png"

enum {
    TILESET_WIDTH = 256,
    TILESET_HEIGHT = 4500,
    MAP_COUNT = 4,
    TILE_BYTES = KIRIN_TILE_BYTES(KIRIN_RGBA),
    MOST_TILES = 256,  /* more than any map has */
    SETTLING_MS = 4500 /* longer than the library puts off any work */
};

/* Its pixel is 1, 2, 3, 4. */
extern const uint8_t one_pixel_png[70];

/* Options for "game", with "cache" as the cache folder. */
kirin_options game_options(void);

/* Opens a game, and mounts its folder. */
kirin_game open_with(kirin_options options);
kirin_game open_game(void);

/* A log callback that appends to a Log. */
typedef struct Log {
    int lines;
    char text[8192];
} Log;
kirin_game open_logged(Log *log);

/* Optimizes to the end, and says how that went. */
kirin_status optimize(kirin_game game, kirin_format format, uint32_t flags);

kirin_state state_of(kirin_game game);
kirin_counters counters_of(kirin_game game);
kirin_tileset open_tileset(kirin_game game);
kirin_atlas open_atlas(kirin_game game, int32_t slots);

/* Calls kirin_resolve(), for when only the status matters. */
kirin_status try_resolve(kirin_game game, const char *name, uint32_t flags);

/* What kirin_map_read() gives. */
typedef struct Map {
    kirin_map_info info;
    int32_t tiles[MOST_TILES];
    uint8_t pixels[MOST_TILES * TILE_BYTES];
} Map;
kirin_status read_map(kirin_game game, int32_t id, kirin_format format, Map *map);

/* What kirin_atlas_place() gives. */
typedef struct Placed {
    kirin_placement at;
    int32_t slots[MOST_TILES];
    uint8_t pixels[MOST_TILES * TILE_BYTES];
} Placed;
kirin_status place(kirin_atlas atlas, kirin_tileset tileset, int32_t tile, Placed *placed);

#endif
