/* Lookups go on while a refresh is stuck in another folder. The log callback holds
 * it there: a folder nested too deeply is logged in the middle of being read. */
#include "game.h"

#include <sys/stat.h>
#include <unistd.h>

static kirin_game game;
static int stuck, released;

static void hold(void *user, const char *line) {
    (void)user;
    CONTAINS(line, "too deeply");
    STORE(stuck, 1);
    while (!LOAD(released))
        sleep_ms(1);
}

static void *refresh(void *unused) {
    OK(kirin_refresh(game));
    CHECK(LOAD(stuck));
    return unused;
}

static void *look_up(void *unused) {
    OK(try_resolve(game, PICTURE, 0));
    OK(try_resolve(game, PICTURE, KIRIN_FRESH));
    EQUAL(try_resolve(game, "Graphics/Pictures/Absent", 0), KIRIN_NOT_FOUND);
    OK(kirin_exists(game, "Data/Map001.rxdata", &(kirin_kind){0}));
    OK(try_resolve(game, "Data/Map001", KIRIN_REREAD));
    return unused;
}

int main(void) {
    alarm(120); /* a lookup that waits never returns */
    kirin_options options = game_options();
    options.log = hold;
    game = open_with(options);
    OK(kirin_refresh(game));

    char path[256] = "game/Audio";
    for (int depth = 0; depth < 70; depth++)
        EQUAL(mkdir(strcat(path, "/d"), 0755), 0);
    const pthread_t refresher = start_thread(refresh, NULL);
    while (!LOAD(stuck))
        sleep_ms(1);

    const pthread_t readers[] = {start_thread(look_up, NULL), start_thread(look_up, NULL), start_thread(look_up, NULL)};
    for (size_t i = 0; i < COUNT(readers); i++)
        join_thread(readers[i]);
    STORE(released, 1);
    join_thread(refresher);
    OK(kirin_close(game));
    return 0;
}
