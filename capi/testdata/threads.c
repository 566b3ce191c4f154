/* Several threads call every function at once, while files come and go, the game
 * is optimized and cleaned, and its handles are closed under them. */
#include "calls.h"

#include <unistd.h>

enum { THREADS = 4, ROUNDS = 6, CALLS_A_ROUND = 1000 };

static Handles shared;
static int made, stop, closing, log_ended;
static int successes[64];

static void on_log(void *user, const char *line) {
    CHECK(user == &log_ended && strlen(line) > 0 && !LOAD(log_ended));
}

static bool is_one_of(const Call *call, const char *names) {
    char word[64];
    snprintf(word, sizeof word, " %s ", call->name + strlen("kirin_"));
    return strstr(names, word);
}

/* Whether the other threads' calls can explain a status. */
static bool is_explained(const Call *call, kirin_status status) {
    switch (status) {
    case KIRIN_OK: return true;
    case KIRIN_BAD_HANDLE: return LOAD(closing);
    case KIRIN_NOT_FOUND: return is_one_of(call, " unmount tileset_open map_read ");
    case KIRIN_TOO_SMALL: return is_one_of(call, " get_fallbacks ");
    case KIRIN_FAILED: return is_one_of(call, " clean ") && strstr(message(), "another run");
    default: return false;
    }
}

static void *call_at_random(void *seed) {
    Caller *caller = calloc(1, sizeof *caller);
    caller->handles = shared;
    while (!LOAD(stop)) {
        const size_t i = (size_t)rand_r(seed) % call_count;
        const bool cleans = is_one_of(&calls[i], " clean ") && rand_r(seed) % 8 == 0;
        if (calls[i].undoes && !cleans && !LOAD(closing))
            continue;
        const kirin_status status = make_call(&calls[i], caller);
        if (!is_explained(&calls[i], status))
            OK(status);
        if (status == KIRIN_OK)
            INCREMENT(successes[i]);
        INCREMENT(made);
    }
    free(caller);
    return NULL;
}

static void change_files_until(int calls_made) {
    while (LOAD(made) < calls_made) {
        write_file("game/Graphics/Pictures/New.png", "", 0);
        sleep_ms(1);
        EQUAL(unlink("game/Graphics/Pictures/New.png"), 0);
    }
}

static void run_round(int round) {
    made = stop = closing = log_ended = 0;
    kirin_options options = game_options();
    options.log = on_log;
    options.log_user = &log_ended;
    shared = open_handles(open_with(options));

    pthread_t threads[THREADS];
    unsigned seeds[THREADS];
    for (int i = 0; i < THREADS; i++) {
        seeds[i] = (unsigned)(round * THREADS + i);
        threads[i] = start_thread(call_at_random, &seeds[i]);
    }
    change_files_until(CALLS_A_ROUND);
    STORE(closing, 1);
    if (kirin_close(shared.of[GAME]) == KIRIN_OK)
        STORE(log_ended, 1);
    change_files_until(LOAD(made) + 100);
    STORE(stop, 1);
    for (int i = 0; i < THREADS; i++)
        join_thread(threads[i]);
    EQUAL(probe_handles(), 0);
}

/* Lookups never take a game that is being closed for one without files. */
static void *look_until_closed(void *game) {
    kirin_status status;
    while ((status = try_resolve(*(kirin_game *)game, PICTURE, KIRIN_FRESH)) == KIRIN_OK)
        STORE(made, 1);
    EQUAL(status, KIRIN_BAD_HANDLE);
    return NULL;
}

static void close_under_lookups(void) {
    made = 0;
    kirin_game game = open_game();
    const pthread_t threads[] = {start_thread(look_until_closed, &game), start_thread(look_until_closed, &game)};
    while (!LOAD(made))
        sleep_ms(1);
    OK(kirin_close(game));
    for (size_t i = 0; i < COUNT(threads); i++)
        join_thread(threads[i]);
}

int main(void) {
    CHECK(call_count <= COUNT(successes));
    for (int round = 0; round < ROUNDS; round++)
        run_round(round);
    for (size_t i = 0; i < call_count; i++) {
        during(calls[i].name);
        CHECK(successes[i] > 0 || calls[i].undoes);
    }
    during("");
    for (int i = 0; i < 100; i++)
        close_under_lookups();
    make_every_call();
    return 0;
}
