/* "Optimize Maps" in kirin.h. Prints a job's report. */
#include "pixels.h"

#include <sys/stat.h>
#include <unistd.h>

static kirin_game game;
static Log logged;
static char report[1 << 16];
static size_t length;

/* A job can finish before it is asked anything, so this tries until one has not. */
static void cancels(void) {
    for (int tries = 0; tries < 100; tries++) {
        kirin_job job;
        OK(kirin_optimize_start(game, KIRIN_RGBA, 0, &job));
        const kirin_status waited = kirin_job_wait(job, 0, NULL);
        const kirin_status reported = kirin_job_report(job, report, sizeof report, &length);
        OK(kirin_job_cancel(job));
        const kirin_status ended = kirin_job_wait(job, -1, NULL);
        if (ended == KIRIN_CANCELLED) {
            EQUAL(waited, KIRIN_RUNNING);
            EQUAL(reported, KIRIN_RUNNING);
            EQUAL(kirin_job_report(job, report, sizeof report, &length), KIRIN_CANCELLED);
            EQUAL(state_of(game), KIRIN_ABSENT);
            EQUAL(logged.lines, 0);
            OK(kirin_job_close(job));
            return;
        }
        OK(ended);
        OK(kirin_clean(game));
    }
    CHECK(!"no job was cancelled");
}

static void reports_progress(void) {
    kirin_job job;
    OK(kirin_optimize_start(game, KIRIN_RGBA, 0, &job));
    kirin_progress last = {0, 0}, now;
    kirin_status status;
    do {
        status = kirin_job_wait(job, 1, &now);
        CHECK(now.done >= last.done && now.done <= now.total);
        last = now;
    } while (status == KIRIN_RUNNING);
    OK(status);
    CHECK(now.total > 0 && now.done == now.total);

    OK(kirin_job_cancel(job)); /* too late to matter */
    OK(kirin_job_wait(job, 0, NULL));
    OK(kirin_job_report(job, report, sizeof report, &length));
    EQUAL(length, strlen(report));
    puts(report);
    OK(kirin_job_close(job));
}

static void notices_an_edited_map(void) {
    EQUAL(state_of(game), KIRIN_UP_TO_DATE);
    EQUAL(rename("game/Data/Map004.rxdata", "game/Data/Map005.rxdata"), 0);
    EQUAL(state_of(game), KIRIN_STALE);
    OK(optimize(game, KIRIN_RGBA, 0));
    EQUAL(state_of(game), KIRIN_UP_TO_DATE);
    static Map map;
    EQUAL(read_map(game, 4, KIRIN_RGBA, &map), KIRIN_NOT_FOUND);
    OK(read_map(game, 5, KIRIN_RGBA, &map));
    CHECK(is_map(&map));
}

static void cleans_only_its_own(void) {
    const kirin_tileset tileset = open_tileset(game);
    write_file(OPTIMIZED "/notes.txt", "", 0);
    OK(kirin_clean(game));
    EQUAL(count_matches(OPTIMIZED "/*"), 1);
    EQUAL(state_of(game), KIRIN_ABSENT);
    OK(check_whole(tileset));

    EQUAL(unlink(OPTIMIZED "/notes.txt"), 0);
    OK(optimize(game, KIRIN_RGBA, 0));
    OK(kirin_clean(game));
    CHECK(!is_there(OPTIMIZED));
    OK(kirin_clean(game));
}

static void replaces_a_foreign_index_only_by_force(void) {
    const char foreign[] = "another program wrote this index";
    EQUAL(mkdir(OPTIMIZED, 0755), 0);
    write_file(OPTIMIZED "/index.kgi", foreign, sizeof foreign);
    EQUAL(optimize(game, KIRIN_RGBA, 0), KIRIN_FAILED);
    CONTAINS(message(), "index.kgi");
    CONTAINS(logged.text, message());
    OK(optimize(game, KIRIN_RGBA, KIRIN_FORCE));
    OK(check_whole(open_tileset(game)));
}

static void refuses(void) {
    kirin_job job;
    EQUAL(kirin_optimize_start(game, 2, 0, &job), KIRIN_BAD_ARGUMENT);
    EQUAL(kirin_optimize_start(game, KIRIN_RGBA, 4, &job), KIRIN_BAD_ARGUMENT);

    kirin_options options = game_options();
    options.game_dir = "rtp";
    const kirin_game no_game = open_with(options);
    EQUAL(optimize(no_game, KIRIN_RGBA, 0), KIRIN_FAILED);
    CONTAINS(message(), "RPG Maker XP");
    OK(kirin_close(no_game));
}

int main(void) {
    game = open_logged(&logged);
    EQUAL(state_of(game), KIRIN_ABSENT);
    cancels();
    reports_progress();
    notices_an_edited_map();
    cleans_only_its_own();
    replaces_a_foreign_index_only_by_force();
    refuses();
    OK(kirin_close(game));
    return 0;
}
