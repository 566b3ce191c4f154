/* The way into Go. It is in C because a forked child, which has none of Go's
 * threads, must be turned away before it gets there; and because cgo cannot
 * declare a parameter const. */
#include "host.h"
#include "tags.h"

#include "_cgo_export.h"

#include <string.h>

static int forked;

#ifndef _WIN32
#include <pthread.h>

static void note_fork(void) {
    forked = 1;
}

__attribute__((constructor)) static void watch_for_fork(void) {
    pthread_atfork(NULL, NULL, note_fork);
}
#endif

static kirin_status refuse(void) {
    static const char message[] = "libkirin cannot be used in a forked child";
    kirin_set_error(message, strlen(message));
    return KIRIN_FORKED;
}

/* Go reads a name where it lies, and strlen is the quickest way to its end. */
static GoString lend(const char *text) {
    return (GoString){text, text ? (ptrdiff_t)strlen(text) : 0};
}

#define ENTER(call)                                             \
    const uint64_t checks = override_tag_checks(no_tag_checks); \
    const kirin_status status = forked ? refuse() : call;       \
    override_tag_checks(checks);                                \
    return status

kirin_status kirin_open(const kirin_options *options, kirin_game *game) {
    ENTER(kirin_go_open((kirin_options *)options, game));
}

kirin_status kirin_close(kirin_game game) {
    ENTER(kirin_go_close(game));
}

kirin_status kirin_mount(kirin_game game, const char *path, const char *mount_point) {
    ENTER(kirin_go_mount_part(game, (char *)path, "", (char *)mount_point));
}

kirin_status kirin_mount_part(kirin_game game, const char *path, const char *folder, const char *mount_point) {
    ENTER(kirin_go_mount_part(game, (char *)path, (char *)folder, (char *)mount_point));
}

kirin_status kirin_mount_listed(kirin_game game, const char *id, const char *mount_point,
                                const kirin_entry *entries, size_t count) {
    ENTER(kirin_go_mount_listed(game, (char *)id, (char *)mount_point, (kirin_entry *)entries, count));
}

kirin_status kirin_unmount(kirin_game game, const char *path) {
    ENTER(kirin_go_unmount(game, (char *)path));
}

kirin_status kirin_refresh(kirin_game game) {
    ENTER(kirin_go_refresh(game));
}

kirin_status kirin_resolve(kirin_game game, const char *name, uint32_t flags, int32_t nth, char *path,
                           size_t capacity, size_t *length) {
    ENTER(kirin_go_resolve(game, lend(name), flags, nth, path, capacity, length));
}

kirin_status kirin_exists(kirin_game game, const char *name, kirin_kind *kind) {
    ENTER(kirin_go_exists(game, lend(name), kind));
}

kirin_status kirin_stat(kirin_game game, const char *name, kirin_file_info *info) {
    ENTER(kirin_go_stat(game, lend(name), info));
}

kirin_status kirin_list(kirin_game game, const char *folder, char *names, size_t capacity, size_t *length) {
    ENTER(kirin_go_list(game, lend(folder), names, capacity, length));
}

kirin_status kirin_locate(kirin_game game, const char *mount_path, const char *relative, kirin_kind *kind,
                          char *path, size_t capacity, size_t *length) {
    ENTER(kirin_go_locate(game, lend(mount_path), lend(relative), kind, path, capacity, length));
}

kirin_status kirin_list_physical(kirin_game game, const char *mount_path, const char *relative, char *names,
                                 size_t capacity, size_t *length) {
    ENTER(kirin_go_list_physical(game, lend(mount_path), lend(relative), names, capacity, length));
}

kirin_status kirin_in_game_folder(kirin_game game) {
    ENTER(kirin_go_in_game_folder(game));
}

kirin_status kirin_find(kirin_game game, const char *name, uint32_t flags, int32_t nth, kirin_found *found,
                        char *path, size_t capacity, size_t *length) {
    ENTER(kirin_go_find(game, lend(name), flags, nth, found, path, capacity, length));
}

kirin_status kirin_spell(kirin_game game, const char *base, const char *given, uint32_t flags, kirin_kind *kind,
                         char *path, size_t capacity, size_t *length) {
    ENTER(kirin_go_spell(game, lend(base), lend(given), flags, kind, path, capacity, length));
}

kirin_status kirin_spell_new_name(kirin_game game, const char *old_path, const char *given, uint32_t flags,
                                  char *path, size_t capacity, size_t *length) {
    ENTER(kirin_go_spell_new_name(game, lend(old_path), lend(given), flags, path, capacity, length));
}

kirin_status kirin_spell_patterns(kirin_game game, const char *base, const char *given, size_t given_length,
                                  uint32_t flags, char *patterns, size_t capacity, size_t *length) {
    ENTER(kirin_go_spell_patterns(game, lend(base), (GoString){given, (ptrdiff_t)given_length}, flags, patterns,
                                  capacity, length));
}

kirin_status kirin_tileset_open(kirin_game game, const char *name, kirin_tileset *tileset,
                                kirin_tileset_info *info) {
    ENTER(kirin_go_tileset_open(game, lend(name), tileset, info));
}

kirin_status kirin_tileset_close(kirin_tileset tileset) {
    ENTER(kirin_go_tileset_close(tileset));
}

kirin_status kirin_tileset_read(kirin_tileset tileset, int32_t x, int32_t y, int32_t width, int32_t height,
                                uint8_t *pixels, size_t capacity) {
    ENTER(kirin_go_image_read(tileset, x, y, width, height, pixels, 4 * (size_t)width, capacity));
}

kirin_status kirin_image_probe(kirin_game game, const uint8_t *start, size_t length, int32_t texture_limit) {
    ENTER(kirin_go_image_probe(game, (uint8_t *)start, length, texture_limit));
}

kirin_status kirin_image_open(kirin_game game, const kirin_image_file *file, kirin_tileset *image,
                              kirin_image_info *info) {
    ENTER(kirin_go_image_open(game, (kirin_image_file *)file, image, info));
}

kirin_status kirin_image_decode(kirin_game game, const uint8_t *bytes, size_t length, kirin_image_info *info,
                                uint8_t *pixels, size_t capacity) {
    ENTER(kirin_go_image_decode(game, (uint8_t *)bytes, length, info, pixels, capacity));
}

kirin_status kirin_image_read(kirin_tileset image, int32_t x, int32_t y, int32_t width, int32_t height,
                              uint8_t *pixels, size_t pitch, size_t capacity) {
    ENTER(kirin_go_image_read(image, x, y, width, height, pixels, pitch, capacity));
}

kirin_status kirin_cache_set_limit(kirin_game game, int64_t bytes) {
    ENTER(kirin_go_cache_set_limit(game, bytes));
}

kirin_status kirin_cache_get_usage(kirin_game game, kirin_cache_usage *usage) {
    ENTER(kirin_go_cache_get_usage(game, usage));
}

kirin_status kirin_cache_clear(kirin_game game) {
    ENTER(kirin_go_cache_clear(game));
}

kirin_status kirin_get_image_counters(kirin_game game, kirin_image_counters *counters) {
    ENTER(kirin_go_get_image_counters(game, counters));
}

kirin_status kirin_map_read(kirin_game game, int32_t map_id, kirin_format format, kirin_map_info *info,
                            int32_t *tiles, size_t tile_capacity, uint8_t *pixels, size_t pixel_capacity) {
    ENTER(kirin_go_map_read(game, map_id, format, info, tiles, tile_capacity, pixels, pixel_capacity));
}

kirin_status kirin_atlas_open(kirin_game game, kirin_format format, int32_t max_slots, kirin_atlas *atlas) {
    ENTER(kirin_go_atlas_open(game, format, max_slots, atlas));
}

kirin_status kirin_atlas_close(kirin_atlas atlas) {
    ENTER(kirin_go_atlas_close(atlas));
}

kirin_status kirin_atlas_place(kirin_atlas atlas, kirin_tileset tileset, int32_t tile,
                               kirin_placement *placement, int32_t *slots, uint8_t *pixels, size_t capacity) {
    ENTER(kirin_go_atlas_place(atlas, tileset, tile, placement, slots, pixels, capacity));
}

kirin_status kirin_hint_file(kirin_game game, const char *path) {
    ENTER(kirin_go_hint_file(game, lend(path)));
}

kirin_status kirin_hint_tiles(kirin_tileset tileset, const int32_t *tiles, size_t count) {
    ENTER(kirin_go_hint_tiles(tileset, (int32_t *)tiles, count));
}

kirin_status kirin_get_counters(kirin_game game, kirin_counters *counters) {
    ENTER(kirin_go_get_counters(game, counters));
}

kirin_status kirin_get_fallbacks(kirin_game game, char *text, size_t capacity, size_t *length) {
    ENTER(kirin_go_get_fallbacks(game, text, capacity, length));
}

kirin_status kirin_tileset_note_fallback(kirin_tileset tileset, const char *cause) {
    ENTER(kirin_go_tileset_note_fallback(tileset, (char *)cause));
}

kirin_status kirin_optimize_state(kirin_game game, kirin_state *state) {
    ENTER(kirin_go_optimize_state(game, state));
}

kirin_status kirin_optimize_start(kirin_game game, kirin_format format, uint32_t flags, kirin_job *job) {
    ENTER(kirin_go_optimize_start(game, format, flags, job));
}

kirin_status kirin_job_wait(kirin_job job, int32_t timeout_ms, kirin_progress *progress) {
    ENTER(kirin_go_job_wait(job, timeout_ms, progress));
}

kirin_status kirin_job_report(kirin_job job, char *json, size_t capacity, size_t *length) {
    ENTER(kirin_go_job_report(job, json, capacity, length));
}

kirin_status kirin_job_cancel(kirin_job job) {
    ENTER(kirin_go_job_cancel(job));
}

kirin_status kirin_job_close(kirin_job job) {
    ENTER(kirin_go_job_close(job));
}

kirin_status kirin_clean(kirin_game game) {
    ENTER(kirin_go_clean(game));
}
