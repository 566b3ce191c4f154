/* Times one start of a game, in a new process as a player's is, and then a walk
 * that only lists the same folders: the least that a start without an index does. */
#include "game.h"

#include <dirent.h>
#include <fcntl.h>

static int walk(int parent, const char *name) {
    DIR *folder = fdopendir(openat(parent, name, O_RDONLY | O_DIRECTORY));
    CHECK(folder);
    int entries = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] != '.')
            entries += 1 + (entry->d_type == DT_DIR ? walk(dirfd(folder), entry->d_name) : 0);
    closedir(folder);
    return entries;
}

/* With an argument it stays until the files have been measured, as a game does. */
int main(int argc, char **argv) {
    (void)argv;
    probe_nothing(); /* the runtime starts while a player opens its window */
    double start = now_ns();
    const kirin_game game = open_game();
    OK(kirin_refresh(game));
    figure("start", now_ns() - start);
    const kirin_counters counters = counters_of(game);
    figure("restored", (double)counters.index_restored);

    start = now_ns();
    EQUAL(walk(AT_FDCWD, "game"), counters.index_entries);
    figure("walk", now_ns() - start);
    if (argc > 1)
        wait_until_idle(SETTLING_MS);
    OK(kirin_close(game));
    return 0;
}
