/* Files are cut short, replaced or removed while a tileset is open. A call may
 * then fail, but no pixel is wrong and the host lives. */
#include "pixels.h"

#include <glob.h>
#include <unistd.h>

static void cut_to_nothing(const char *path) {
    EQUAL(truncate(path, 0), 0);
}

static void cut_in_half(const char *path) {
    size_t size;
    free(read_file(path, &size));
    EQUAL(truncate(path, (off_t)size / 2), 0);
}

static void scramble(const char *path) {
    size_t size;
    uint8_t *data = read_file(path, &size);
    for (size_t i = size / 4; i < size; i += 61)
        data[i] ^= 0x10;
    write_file(path, data, size);
    free(data);
}

static void replace(const char *path) {
    write_file("other", "another file altogether", 23);
    EQUAL(rename("other", path), 0);
}

static void erase(const char *path) {
    EQUAL(unlink(path), 0);
}

typedef void Harm(const char *path);
static Harm *const harms[] = {cut_to_nothing, cut_in_half, scramble, replace, erase};

static void harm_each(Harm *harm, const char *pattern) {
    glob_t found;
    EQUAL(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        harm(found.gl_pathv[i]);
    globfree(&found);
}

enum { TILES = 1, INDEX = 2, IMAGE = 4 };
static const char *const patterns[] = {OPTIMIZED "/*.kal4", OPTIMIZED "/index.kgi", TILESET_FILE};

/* Only when the original has gone too is there nothing left to show. */
static void expect_served(kirin_status status, int harmed) {
    if (status != KIRIN_OK && (harmed & TILES) && (harmed & IMAGE)) {
        EQUAL(status, KIRIN_FAILED);
        CONTAINS(message(), "Meadow.png");
    } else {
        OK(status);
    }
}

static void play_through(Harm *harm, int harmed) {
    static Log logged;
    static Map map;
    static Placed placed;
    const kirin_game game = open_logged(&logged);
    OK(optimize(game, KIRIN_RGBA, KIRIN_FORCE));
    const kirin_tileset tileset = open_tileset(game);
    const kirin_atlas atlas = open_atlas(game, MOST_TILES);
    OK(read_map(game, 1, KIRIN_RGBA, &map));
    OK(kirin_hint_file(game, "Data/Map001.rxdata"));

    for (size_t i = 0; i < COUNT(patterns); i++)
        if (harmed & 1 << i)
            harm_each(harm, patterns[i]);

    for (int i = 0; i < map.info.tile_count; i++) {
        const kirin_status status = place(atlas, tileset, map.tiles[i], &placed);
        expect_served(status, harmed);
        CHECK(status != KIRIN_OK || is_placed(&placed, map.tiles[i]));
    }
    expect_served(check_whole(tileset), harmed);

    const kirin_status read = read_map(game, 2, KIRIN_RGBA, &map);
    CHECK(read == KIRIN_NOT_FOUND || (read == KIRIN_OK && is_map(&map)));
    kirin_tileset again;
    const kirin_status opened = kirin_tileset_open(game, TILESET, &again, &(kirin_tileset_info){0});
    if (opened == KIRIN_OK && harmed == INDEX)
        OK(check_whole(again));
    else
        EQUAL(opened, KIRIN_NOT_FOUND);
    if (harmed == TILES)
        CHECK(counters_of(game).fallbacks > 0 && strstr(logged.text, ".kal4"));
    OK(kirin_close(game));
}

/* The names of a mounted archive, and the saved index, come to no worse. */
static void look_through(Harm *harm) {
    size_t size;
    uint8_t *archive = read_file("patch.zip", &size);
    const kirin_game game = open_game();
    OK(kirin_mount(game, "patch.zip", NULL));
    OK(try_resolve(game, "Data/Packed", 0));
    harm("patch.zip");
    harm_each(harm, "cache/*");
    const kirin_status status = kirin_refresh(game);
    CHECK(status == KIRIN_OK || (status == KIRIN_FAILED && strstr(message(), "patch.zip")));
    OK(try_resolve(game, PICTURE, KIRIN_REREAD));

    write_file("patch.zip", archive, size);
    OK(kirin_refresh(game));
    OK(try_resolve(game, "Data/Packed", 0));
    OK(kirin_close(game));
    free(archive);
}

int main(void) {
    size_t size;
    uint8_t *image = read_file(TILESET_FILE, &size);
    const int choices[] = {TILES, INDEX, IMAGE, TILES | IMAGE};
    for (size_t harm = 0; harm < COUNT(harms); harm++) {
        for (size_t i = 0; i < COUNT(choices); i++) {
            static char activity[64];
            snprintf(activity, sizeof activity, "harm %zu to files %d", harm, choices[i]);
            during(activity);
            play_through(harms[harm], choices[i]);
            write_file(TILESET_FILE, image, size);
        }
        look_through(harms[harm]);
    }
    free(image);
    return 0;
}
