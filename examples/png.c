#include "png.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    uint32_t crc;                   /* of the chunk so far */
    uint32_t adler_low, adler_high; /* of the image data so far */
} writer;

static void put(writer *w, const void *data, size_t size) {
    const uint8_t *bytes = data;
    fwrite(bytes, 1, size, w->file);
    for (size_t i = 0; i < size; i++) {
        w->crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            w->crc = (w->crc >> 1) ^ (w->crc & 1 ? 0xEDB88320 : 0);
    }
}

static void put_number(writer *w, uint32_t n) {
    const uint8_t bytes[] = {(uint8_t)(n >> 24), (uint8_t)(n >> 16), (uint8_t)(n >> 8), (uint8_t)n};
    put(w, bytes, sizeof bytes);
}

static void put_image_data(writer *w, const uint8_t *bytes, size_t size) {
    put(w, bytes, size);
    for (size_t i = 0; i < size; i++) {
        w->adler_low = (w->adler_low + bytes[i]) % 65521;
        w->adler_high = (w->adler_high + w->adler_low) % 65521;
    }
}

static void begin_chunk(writer *w, const char *type, uint32_t size) {
    put_number(w, size);
    w->crc = 0xFFFFFFFF;
    put(w, type, 4);
}

static void end_chunk(writer *w) {
    put_number(w, ~w->crc);
}

bool save_png(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height) {
    static const uint8_t rgba8[] = {8, 6, 0, 0, 0}, zlib_header[] = {0x78, 0x01}, no_filter = 0;
    writer w = {.file = fopen(path, "wb"), .adler_low = 1};
    if (!w.file)
        return false;

    put(&w, "\x89PNG\r\n\x1A\n", 8);
    begin_chunk(&w, "IHDR", 8 + sizeof rgba8);
    put_number(&w, width);
    put_number(&w, height);
    put(&w, rgba8, sizeof rgba8);
    end_chunk(&w);

    /* Each row is one of deflate's stored blocks. */
    const uint32_t stride = 4 * width, block = 1 + stride;
    uint8_t block_header[] = {0, (uint8_t)block, (uint8_t)(block >> 8), (uint8_t)~block, (uint8_t)(~block >> 8)};
    begin_chunk(&w, "IDAT", sizeof zlib_header + height * (sizeof block_header + block) + 4);
    put(&w, zlib_header, sizeof zlib_header);
    for (uint32_t y = 0; y < height; y++) {
        block_header[0] = y + 1 == height;
        put(&w, block_header, sizeof block_header);
        put_image_data(&w, &no_filter, 1);
        put_image_data(&w, pixels + (size_t)y * stride, stride);
    }
    put_number(&w, w.adler_high << 16 | w.adler_low);
    end_chunk(&w);

    begin_chunk(&w, "IEND", 0);
    end_chunk(&w);
    const bool failed = ferror(w.file);
    return fclose(w.file) == 0 && !failed;
}
