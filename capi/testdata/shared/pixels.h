/* Compares what the library gives with the original image. */
#ifndef PIXELS_H
#define PIXELS_H

#include "game.h"

/* Rows of `pixels` are `stride` bytes apart. Below the image all is transparent. */
bool is_rectangle(const uint8_t *pixels, size_t stride, int x, int64_t y, int width, int height);

bool is_tile(const uint8_t *pixels, size_t stride, int32_t tile);

/* Every slot holds its tile, and those left over are transparent. */
bool is_map(const Map *map);

/* The tile is right, if it came with this call. */
bool is_placed(const Placed *placed, int32_t tile);

/* Reads the whole image, checks it if that works, and gives the status. */
kirin_status check_whole(kirin_tileset tileset);

#endif
