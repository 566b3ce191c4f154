/* quit scan|optimize exit|close MILLISECONDS: ends that long into the work, and
 * prints whether it was still going on.
 * quit recover: checks that the game is none the worse. */
#include "game.h"

static kirin_game game;
static int scanned;

static void *scan(void *unused) {
    const kirin_status status = kirin_refresh(game);
    CHECK(status == KIRIN_OK || status == KIRIN_BAD_HANDLE);
    STORE(scanned, 1);
    return unused;
}

static void recover(void) {
    static Map map;
    OK(try_resolve(game, PICTURE, 0));
    const kirin_status status = read_map(game, 1, KIRIN_RGBA, &map);
    CHECK(status == KIRIN_OK || status == KIRIN_NOT_FOUND);
    EQUAL(counters_of(game).fallbacks, 0);
    OK(optimize(game, KIRIN_RGBA, 0));
    EQUAL(state_of(game), KIRIN_UP_TO_DATE);
    figure("entries", (double)counters_of(game).index_entries - (double)count_matches(OPTIMIZED "/*"));
    OK(kirin_clean(game));
    CHECK(!is_there(OPTIMIZED));
    OK(kirin_close(game));
}

int main(int argc, char **argv) {
    game = open_game();
    if (argc == 2) {
        recover();
        return 0;
    }
    EQUAL(argc, 4);
    const bool scanning = strcmp(argv[1], "scan") == 0;
    kirin_job job = 0;
    if (scanning)
        pthread_detach(start_thread(scan, NULL));
    else
        OK(kirin_optimize_start(game, KIRIN_RGBA, 0, &job));
    sleep_ms(atoi(argv[3]));
    figure("interrupted", scanning ? !LOAD(scanned) : kirin_job_wait(job, 0, NULL) == KIRIN_RUNNING);
    if (strcmp(argv[2], "close") == 0) {
        OK(kirin_close(game));
        wait_until_idle(50);
    }
    return 0;
}
