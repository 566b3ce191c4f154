/* Saves a PNG without compressing it, so that the example needs only libkirin. */
#ifndef EXAMPLE_PNG_H
#define EXAMPLE_PNG_H

#include <stdbool.h>
#include <stdint.h>

/* The pixels are RGBA, and the width is under 16,384. Sets errno on failure. */
bool save_png(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height);

#endif
