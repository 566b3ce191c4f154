/* "Large images" in kirin.h. */
#include "pixels.h"

static kirin_image_file file = {.name = TILESET, .texture_limit = 4096, .decoder = "ours"};

static kirin_tileset open_image(kirin_game game) {
    kirin_tileset image = 0;
    kirin_image_info info;
    OK(kirin_image_open(game, &file, &image, &info));
    CHECK(info.width == TILESET_WIDTH && info.height == TILESET_HEIGHT && info.is_tileset);
    return image;
}

static kirin_status try_image(kirin_game game, kirin_image_file tried) {
    return kirin_image_open(game, &tried, &(kirin_tileset){0}, &(kirin_image_info){0});
}

static int64_t decoded_by(kirin_game game) {
    kirin_image_counters counters;
    OK(kirin_get_image_counters(game, &counters));
    return counters.images_decoded;
}

static kirin_cache_usage usage_of(kirin_game game) {
    kirin_cache_usage usage;
    OK(kirin_cache_get_usage(game, &usage));
    return usage;
}

static void is_decoded_once(void) {
    for (int run = 0; run < 2; run++) {
        static Placed placed;
        const kirin_game game = open_game();
        OK(kirin_image_probe(game, file.bytes, KIRIN_PROBE_BYTES, 4096));
        const kirin_tileset image = open_image(game);
        OK(check_whole(image));
        OK(kirin_hint_tiles(image, &(int32_t){500}, 1));
        OK(place(open_atlas(game, 4), image, 500, &placed));
        CHECK(placed.at.uploads == 1 && is_placed(&placed, 500));
        EQUAL(decoded_by(game), run == 0);
        OK(kirin_close(game));
    }
    EQUAL(count_matches(OPTIMIZED), 0);
}

static void reads_with_a_pitch(kirin_tileset image) {
    enum { WIDTH = 40, HEIGHT = 3, PITCH = 200, NEEDED = PITCH * (HEIGHT - 1) + 4 * WIDTH };
    uint8_t pixels[NEEDED];
    memset(pixels, 7, sizeof pixels);
    EQUAL(kirin_image_read(image, 30, 31, WIDTH, HEIGHT, pixels, PITCH, NEEDED - 1), KIRIN_TOO_SMALL);
    EQUAL(kirin_image_read(image, 30, 31, WIDTH, HEIGHT, pixels, 4 * WIDTH - 1, NEEDED), KIRIN_BAD_ARGUMENT);
    EQUAL(kirin_image_read(image, 30, 31, WIDTH, HEIGHT, pixels, SIZE_MAX, NEEDED), KIRIN_BAD_ARGUMENT);
    OK(kirin_image_read(image, 30, 31, WIDTH, HEIGHT, pixels, PITCH, NEEDED));
    CHECK(is_rectangle(pixels, PITCH, 30, 31, WIDTH, HEIGHT) && pixels[4 * WIDTH] == 7 && pixels[PITCH - 1] == 7);
}

static void leaves_some_to_the_host(kirin_game game) {
    static const uint8_t pixels[4 * 8] = {0};
    kirin_image_file other = file;
    other.bytes++, other.length--;
    EQUAL(try_image(game, other), KIRIN_UNSUPPORTED);
    other.pixels = pixels, other.width = 8, other.height = 1;
    EQUAL(try_image(game, other), KIRIN_NOT_FOUND);
    other.height = 0;
    EQUAL(try_image(game, other), KIRIN_BAD_ARGUMENT);
}

static void decodes_a_small_one(kirin_game game) {
    uint8_t pixel[4];
    kirin_image_info info;
    EQUAL(kirin_image_probe(game, one_pixel_png, KIRIN_PROBE_BYTES, 4096), KIRIN_NOT_FOUND);
    EQUAL(kirin_image_decode(game, one_pixel_png, KIRIN_PROBE_BYTES, &info, NULL, 0), KIRIN_TOO_SMALL);
    CHECK(info.width == 1 && info.height == 1 && !info.is_tileset);
    EQUAL(kirin_image_decode(game, one_pixel_png, sizeof one_pixel_png, &info, pixel, 3), KIRIN_TOO_SMALL);
    EQUAL(kirin_image_decode(game, one_pixel_png, sizeof one_pixel_png - 1, &info, pixel, 4), KIRIN_UNSUPPORTED);
    EQUAL(kirin_image_decode(game, file.bytes, file.length, &info, NULL, 0), KIRIN_UNSUPPORTED);
    OK(kirin_image_decode(game, one_pixel_png, sizeof one_pixel_png, &info, pixel, 4));
    CHECK(memcmp(pixel, "\1\2\3\4", 4) == 0);
}

static void is_cleared_and_switched_off(kirin_game game, kirin_tileset image) {
    CHECK(usage_of(game).images == 1 && usage_of(game).image_bytes > 0 && usage_of(game).indexes == 1);
    OK(kirin_cache_clear(game));
    EQUAL(usage_of(game).image_bytes + usage_of(game).index_bytes, 0);
    OK(check_whole(image));

    EQUAL(kirin_cache_set_limit(game, -1), KIRIN_BAD_ARGUMENT);
    OK(kirin_cache_set_limit(game, 0));
    EQUAL(kirin_image_probe(game, file.bytes, KIRIN_PROBE_BYTES, 4096), KIRIN_NOT_FOUND);
    EQUAL(try_image(game, file), KIRIN_NOT_FOUND);
}

int main(void) {
    uint8_t *bytes = read_file(TILESET_FILE, &file.length);
    file.bytes = bytes;
    is_decoded_once();

    const kirin_game game = open_game();
    const kirin_tileset image = open_image(game);
    reads_with_a_pitch(image);
    leaves_some_to_the_host(game);
    decodes_a_small_one(game);
    is_cleared_and_switched_off(game, image);
    OK(kirin_close(game));
    free(bytes);
    return 0;
}
