/* A small host of libkirin. It optimizes a game as a launcher would, then finds a
 * file, lists a folder and loads a map's atlas as a player would. */
#include "png.h"

#include <kirin.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(kirin_status status) {
    char message[KIRIN_MAX_MESSAGE];
    if (status == KIRIN_OK)
        return;
    kirin_last_error(message, sizeof message);
    fprintf(stderr, "example: %s\n", message);
    exit(1);
}

/* For a call that was given no buffer, to learn the size. */
static void check_size(kirin_status status) {
    if (status != KIRIN_TOO_SMALL)
        check(status);
}

static void *allocate(size_t size) {
    void *memory = malloc(size ? size : 1);
    if (!memory) {
        perror("example");
        exit(1);
    }
    return memory;
}

static void warn(void *user, const char *line) {
    (void)user;
    fprintf(stderr, "warning: %s\n", line);
}

static void optimize(kirin_game game) {
    kirin_state state;
    check(kirin_optimize_state(game, &state));
    if (state == KIRIN_UP_TO_DATE) {
        puts("The maps are already optimized.");
        return;
    }

    kirin_job job;
    kirin_progress progress;
    kirin_status status;
    check(kirin_optimize_start(game, KIRIN_RGBA, 0, &job));
    while ((status = kirin_job_wait(job, 250, &progress)) == KIRIN_RUNNING)
        fprintf(stderr, "Optimizing: %d of %d\n", (int)progress.done, (int)progress.total);
    check(status);
    check(kirin_job_close(job));
    puts("Optimized the maps.");
}

static void resolve(kirin_game game, const char *name) {
    char path[4096];
    size_t length;
    check(kirin_resolve(game, name, 0, 0, path, sizeof path, &length));
    printf("%s is %s\n", name, path);
}

static void list(kirin_game game, const char *folder) {
    size_t length;
    check_size(kirin_list(game, folder, NULL, 0, &length));
    char *names = allocate(length + 1); /* the list as a whole ends with a NUL too */
    check(kirin_list(game, folder, names, length + 1, &length));
    printf("%s holds:", folder);
    for (size_t at = 0; at < length; at += strlen(names + at) + 1)
        printf(" %s", names + at);
    putchar('\n');
    free(names);
}

static void save_atlas(kirin_game game, int32_t map_id, const char *path) {
    kirin_map_info map;
    check_size(kirin_map_read(game, map_id, KIRIN_RGBA, &map, NULL, 0, NULL, 0));
    int32_t *tiles = allocate((size_t)map.tile_count * sizeof *tiles);
    uint8_t *pixels = allocate(map.pixel_bytes);
    check(kirin_map_read(game, map_id, KIRIN_RGBA, &map, tiles, (size_t)map.tile_count, pixels, map.pixel_bytes));

    printf("Map %d has %d tiles in a %dx%d atlas of %lu KiB.\n", (int)map_id, (int)map.tile_count,
           (int)map.width, (int)map.height, (unsigned long)(map.pixel_bytes / 1024));
    if (!save_png(path, pixels, (uint32_t)map.width, (uint32_t)map.height)) {
        perror(path);
        exit(1);
    }
    free(pixels);
    free(tiles);
}

static int run(int argc, char **argv) {
    if (argc != 6) {
        fputs("usage: example GAME CACHE_FOLDER NAME FOLDER MAP_ID\nWrites atlas.png.\n", stderr);
        return 2;
    }
    const kirin_options options = {
        .abi_version = KIRIN_ABI_VERSION,
        .flags = KIRIN_MOUNT_GAME,
        .game_dir = argv[1],
        .cache_dir = argv[2],
        .log = warn,
    };
    kirin_game game;
    kirin_counters counters;
    check(kirin_open(&options, &game));
    check(kirin_refresh(game));
    check(kirin_get_counters(game, &counters));
    printf("%s the index of %ld names.\n", counters.index_restored ? "Restored" : "Built", (long)counters.index_entries);

    optimize(game);
    resolve(game, argv[3]);
    list(game, argv[4]);
    save_atlas(game, atoi(argv[5]), "atlas.png");
    check(kirin_close(game));
    return 0;
}

#ifdef _WIN32
#include <windows.h>

/* Kirin takes UTF-8, and main()'s arguments are in the system's code page. */
int main(void) {
    int argc;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &argc);
    char **argv = allocate((size_t)argc * sizeof *argv);
    for (int i = 0; i < argc; i++) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        argv[i] = allocate((size_t)size);
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, argv[i], size, NULL, NULL);
    }
    return run(argc, argv);
}
#else
int main(int argc, char **argv) {
    return run(argc, argv);
}
#endif
