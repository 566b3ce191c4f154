/* "The library" in kirin.h, and kirin_open(). */
#include "game.h"

#include <signal.h>
#include <unistd.h>

static kirin_status try_open(kirin_options options) {
    kirin_game game = -7;
    const kirin_status status = kirin_open(&options, &game);
    if (status == KIRIN_OK)
        OK(kirin_close(game));
    else
        EQUAL(game, -7);
    return status;
}

static kirin_status try_folder(const char *folder) {
    kirin_options options = game_options();
    options.game_dir = folder;
    return try_open(options);
}

static void refuses_bad_options(void) {
    kirin_options options = game_options();
    options.abi_version = KIRIN_ABI_VERSION + 1;
    EQUAL(try_open(options), KIRIN_BAD_ARGUMENT);
    CONTAINS(message(), "ABI");

    options = game_options();
    options.flags = 1u << 30;
    EQUAL(try_open(options), KIRIN_BAD_ARGUMENT);

    EQUAL(try_folder("nowhere"), KIRIN_FAILED);
    CONTAINS(message(), "nowhere: no such file");
    EQUAL(try_folder("patch.zip"), KIRIN_FAILED);
    CONTAINS(message(), "patch.zip: not a folder");
}

static void *fail_elsewhere(void *unused) {
    TEXT(message(), "");
    EQUAL(kirin_refresh(0), KIRIN_BAD_HANDLE);
    CONTAINS(message(), "handle");
    return unused;
}

static void keeps_a_message_for_each_thread(void) {
    EQUAL(try_folder("nowhere"), KIRIN_FAILED);
    join_thread(start_thread(fail_elsewhere, NULL));
    OK(try_folder("game"));
    CONTAINS(message(), "nowhere");

    const size_t length = strlen(message());
    char cut[] = "#######";
    EQUAL(kirin_last_error(NULL, 0), length);
    EQUAL(kirin_last_error(cut, 0), length);
    TEXT(cut, "#######");
    EQUAL(kirin_last_error(cut, 4), length);
    CHECK(memcmp(cut, message(), 3) == 0 && memcmp(cut + 3, "\0###", 5) == 0);
}

static bool ends_whole(const char *text) {
    const char *first = strstr(text, "\xe5");
    return !first || strlen(first) % strlen("地") == 0;
}

static void cuts_a_message_between_characters(void) {
    for (int shift = 0; shift < 3; shift++) {
        char name[3 * KIRIN_MAX_MESSAGE] = "";
        memset(name, 'x', (size_t)shift);
        while (strlen(name) < 2 * KIRIN_MAX_MESSAGE)
            strcat(name, "地");
        const kirin_game game = open_game();
        EQUAL(kirin_unmount(game, name), KIRIN_NOT_FOUND);
        OK(kirin_close(game));

        char text[2 * KIRIN_MAX_MESSAGE];
        const size_t length = kirin_last_error(text, sizeof text);
        CHECK(length == strlen(text) && length < KIRIN_MAX_MESSAGE && length > KIRIN_MAX_MESSAGE - 4);
        CHECK(ends_whole(text));
        kirin_last_error(text, 50);
        CHECK(ends_whole(text));
    }
}

static void mounts_and_scans_only_when_asked(void) {
    kirin_options options = game_options();
    options.cache_dir = NULL;
    kirin_game game;
    OK(kirin_open(&options, &game));
    EQUAL(try_resolve(game, PICTURE, 0), KIRIN_NOT_FOUND);
    OK(kirin_close(game));

    game = open_with(options);
    EQUAL(counters_of(game).folders_read, 0);
    OK(try_resolve(game, PICTURE, 0));
    CHECK(counters_of(game).folders_read > 0);
    OK(kirin_close(game));
    CHECK(!is_there("user-cache"));

    const char config[] = "{\"RTP\": [\"../rtp\"], \"patches\": [\"../patch.zip\"]}";
    write_file("game/mkxp.json", config, strlen(config));
    options.flags = KIRIN_MOUNT_GAME | KIRIN_USER_CACHE;
    OK(kirin_open(&options, &game));
    OK(try_resolve(game, PICTURE, 0));
    OK(try_resolve(game, "Graphics/Pictures/Window", 0));
    OK(try_resolve(game, "Data/Packed", 0));
    OK(kirin_close(game));
#ifdef __ANDROID__
    EQUAL(count_matches("user-cache/kirin/*"), 0);
#else
    EQUAL(count_matches("user-cache/kirin/*"), 1);
#endif
    EQUAL(unlink("game/mkxp.json"), 0);
}

static void restores_the_index(void) {
    sleep_ms(30); /* a folder that changed in this tick of the clock would be read again */
    kirin_options options = game_options();
    options.cache_dir = "new/cache";
    kirin_counters starts[2];
    for (size_t i = 0; i < COUNT(starts); i++) {
        const kirin_game game = open_with(options);
        OK(kirin_refresh(game));
        starts[i] = counters_of(game);
        OK(kirin_close(game));
        EQUAL(starts[i].index_restored, i);
    }
    CHECK(starts[0].folders_read > 0 && starts[0].index_entries > 10 && starts[0].index_bytes > 0);
    EQUAL(starts[1].folders_read, 0);
    EQUAL(starts[1].index_entries, starts[0].index_entries);

    options.cache_dir = "patch.zip/cache";
    const kirin_game game = open_with(options);
    OK(kirin_refresh(game));
    OK(try_resolve(game, PICTURE, 0));
    OK(kirin_close(game));
}

static void follows_links_only_when_asked(void) {
    for (int allowed = 0; allowed <= 1; allowed++) {
        kirin_options options = game_options();
        options.flags = allowed ? KIRIN_ALLOW_SYMLINKS : 0;
        const kirin_game game = open_with(options);
        EQUAL(try_resolve(game, "Graphics/Pictures/Link", 0), allowed ? KIRIN_OK : KIRIN_NOT_FOUND);
        OK(kirin_close(game));
    }
}

static void handler(int number) {
    (void)number;
}

static void adopts_signal_handlers(void) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaddset(&action.sa_mask, SIGHUP);
    EQUAL(sigaction(SIGUSR1, &action, NULL), 0);
    signal(SIGUSR2, SIG_IGN);
    kirin_adopt_signal_handlers();
    EQUAL(sigaction(SIGUSR1, NULL, &action), 0);
    CHECK(action.sa_handler == handler && sigismember(&action.sa_mask, SIGHUP));
    EQUAL(action.sa_flags & (SA_ONSTACK | SA_RESTART), SA_ONSTACK | SA_RESTART);
    CHECK(signal(SIGUSR2, SIG_DFL) == SIG_IGN);
}

int main(void) {
    EQUAL(kirin_abi_version(), KIRIN_ABI_VERSION);
    refuses_bad_options();
    keeps_a_message_for_each_thread();
    cuts_a_message_between_characters();
    mounts_and_scans_only_when_asked();
    restores_the_index();
    follows_links_only_when_asked();
    adopts_signal_handlers();
    return 0;
}
