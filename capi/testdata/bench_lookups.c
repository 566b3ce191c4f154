/* bench_lookups SMALL LARGE: times lookups in two folders with that many files.
 * Each turn asks for another name, in the wrong case unless it is "spelled". A
 * "large-hit" is one of as many names as the small folder has; a "scattered-hit" is
 * any of the large folder's, so the processor's caches hold little of what it reads. */
#include "timing.h"

#include <sys/stat.h>

enum { NAMES = 1 << 16, NAME_SIZE = 48, BATCH = 2000, READERS = 3 };

typedef char Names[NAMES][NAME_SIZE];
static Names small, spelled, large, scattered, absent, whole, on_disk;
static kirin_game game;

static void fill(Names names, const char *format, int files, int stride) {
    for (int i = 0; i < NAMES; i++)
        snprintf(names[i], NAME_SIZE, format, rand() % files * stride);
}

static void bare(int turn) {
    (void)turn;
    probe_nothing();
}

static void hit(int turn) { OK(try_resolve(game, small[turn % NAMES], 0)); }
static void spelled_hit(int turn) { OK(try_resolve(game, spelled[turn % NAMES], 0)); }
static void large_hit(int turn) { OK(try_resolve(game, large[turn % NAMES], 0)); }
static void scattered_hit(int turn) { OK(try_resolve(game, scattered[turn % NAMES], 0)); }
static void fresh_hit(int turn) { OK(try_resolve(game, small[turn % NAMES], KIRIN_FRESH)); }
static void miss(int turn) { EQUAL(try_resolve(game, absent[turn % NAMES], 0), KIRIN_NOT_FOUND); }
static void exists(int turn) { OK(kirin_exists(game, whole[turn % NAMES], &(kirin_kind){0})); }
static void system_stat(int turn) { EQUAL(stat(on_disk[turn % NAMES], &(struct stat){0}), 0); }

static void locate(int turn) {
    char path[NAME_SIZE];
    OK(kirin_locate(game, "game", whole[turn % NAMES], &(kirin_kind){0}, path, sizeof path, &(size_t){0}));
}

static void no_tileset(int turn) {
    EQUAL(kirin_tileset_open(game, whole[turn % NAMES], &(kirin_tileset){0}, &(kirin_tileset_info){0}), KIRIN_NOT_FOUND);
}

static void time_in_fiber(void) {
    const Timed timed[] = {{"fiber-bare", bare, BATCH}, {"fiber-hit", hit, BATCH}};
    time_side_by_side(timed, COUNT(timed), 100);
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Go's monitor thread sleeps between frames, and the first call has to wake it. */
static void time_after_a_frame(void) {
    double times[41];
    for (size_t i = 0; i < COUNT(times); i++) {
        double start = now_ns();
        for (const double end = start + 16e6; start < end;)
            start = now_ns();
        probe_nothing();
        times[i] = now_ns() - start;
    }
    qsort(times, COUNT(times), sizeof *times, by_value);
    figure("lone-bare", times[COUNT(times) / 2]);
}

/* As in the player, this is not the process's first thread. */
static void *time_lookups(void *unused) {
    const Timed timed[] = {
        {"bare", bare, BATCH},
        {"hit", hit, BATCH},
        {"spelled-hit", spelled_hit, BATCH},
        {"large-hit", large_hit, BATCH},
        {"scattered-hit", scattered_hit, BATCH},
        {"fresh-hit", fresh_hit, BATCH},
        {"miss", miss, BATCH},
        {"exists", exists, BATCH},
        {"locate", locate, BATCH},
        {"stat", system_stat, BATCH},
        {"no-tileset", no_tileset, BATCH},
    };
    time_side_by_side(timed, COUNT(timed), 200);
    run_in_fiber(time_in_fiber);
    time_after_a_frame();
    return unused;
}

static int stop;

static void *keep_looking(void *unused) {
    for (int turn = 0; !LOAD(stop); turn = (turn + 1) % NAMES)
        fresh_hit(turn);
    return unused;
}

static void *keep_rereading(void *unused) {
    while (!LOAD(stop))
        OK(try_resolve(game, large[0], KIRIN_REREAD));
    return unused;
}

/* Prints the mean, not the best: a wait for the other folder would show in no other.
 * The peer is one more reader, so that as many threads want the cores. */
static void time_beside(const char *name, void *(*other)(void *)) {
    enum { TURNS = 500000 };
    STORE(stop, 0);
    pthread_t threads[READERS];
    for (int i = 0; i < READERS; i++)
        threads[i] = start_thread(i ? keep_looking : other, NULL);
    const Timed timed = {name, fresh_hit, TURNS};
    time_side_by_side(&timed, 1, 1);
    STORE(stop, 1);
    for (int i = 0; i < READERS; i++)
        join_thread(threads[i]);
}

int main(int argc, char **argv) {
    EQUAL(argc, 3);
    const int few = atoi(argv[1]), many = atoi(argv[2]);
    fill(small, "graphics/small/sprite_%05d", few, 1);
    fill(spelled, "Graphics/Small/Sprite_%05d", few, 1);
    fill(large, "graphics/large/sprite_%05d", few, many / few);
    fill(scattered, "graphics/large/sprite_%05d", many, 1);
    fill(absent, "graphics/small/absent_%05d", NAMES, 1);
    fill(whole, "Graphics/Small/Sprite_%05d.png", few, 1);
    fill(on_disk, "game/Graphics/Small/Sprite_%05d.png", few, 1);
    kirin_options options = game_options();
    options.cache_dir = NULL;
    game = open_with(options);
    OK(kirin_refresh(game));
    join_thread(start_thread(time_lookups, NULL));
    time_beside("beside-readers", keep_looking);
    time_beside("beside-refresh", keep_rereading);
    return 0;
}
