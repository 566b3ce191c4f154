/* "A game and its mounts" and "Names" in kirin.h. */
#include "game.h"

#include <sys/stat.h>
#include <unistd.h>

static kirin_game game;
static char text[1024];
static size_t length;

/* The nth best file, or "" for none. */
static const char *nth(const char *name, uint32_t flags, int32_t n) {
    const kirin_status status = kirin_resolve(game, name, flags, n, text, sizeof text, &length);
    if (status == KIRIN_NOT_FOUND)
        return "";
    OK(status);
    EQUAL(length, strlen(text));
    return text;
}

static const char *best(const char *name) {
    return nth(name, 0, 0);
}

static kirin_kind kind_of(const char *name) {
    kirin_kind kind = -1;
    OK(kirin_exists(game, name, &kind));
    return kind;
}

/* A listing with '|' for each NUL that its length counts. */
static const char *joined(kirin_status status) {
    OK(status);
    for (size_t i = 0; i < length; i++)
        if (!text[i])
            text[i] = '|';
    return text;
}

static const char *list(const char *folder) {
    return joined(kirin_list(game, folder, text, sizeof text, &length));
}

static kirin_kind locate(const char *relative) {
    kirin_kind kind = -1;
    OK(kirin_locate(game, "game", relative, &kind, text, sizeof text, &length));
    EQUAL(length, strlen(text));
    return kind;
}

static void resolves(void) {
    TEXT(nth("graphics\\PICTURES/title", 0, 0), PICTURE);
    TEXT(nth("graphics/pictures/title", 0, 1), "Graphics/Pictures/Title.txt");
    TEXT(nth("graphics/pictures/title", 0, 2), "Graphics/Pictures/TITLE.png");
    TEXT(nth("graphics/pictures/title", 0, 3), "Graphics/Pictures/Title.old.png");
    TEXT(nth("graphics/pictures/title", 0, 4), "");
    TEXT(nth("graphics/pictures/title", 0, INT32_MAX), "");
    TEXT(nth("graphics/pictures/title", KIRIN_EXACT, 0), "");
    TEXT(nth("graphics/pictures/title.PNG", KIRIN_EXACT, 0), PICTURE);
    TEXT(best("Data/../Graphics/./Pictures/Window"), "Graphics/Pictures/Window.png");
    TEXT(best("audio/ROUT\xc3\x89"), "Audio/Route\xcc\x81.mid");
    TEXT(best("Graphics"), "");
    TEXT(best(""), "");
    TEXT(best("../patch.zip"), "");
    EQUAL(kirin_resolve(game, PICTURE, 0, -1, text, sizeof text, &length), KIRIN_BAD_ARGUMENT);
    EQUAL(try_resolve(game, PICTURE, 1u << 31), KIRIN_BAD_ARGUMENT);
}

static void takes_any_bytes(void) {
    TEXT(best("Audio/caf\xe9"), "Audio/caf\xe9.ogg");
    static char endless[1 << 20];
    memset(endless, 'a', sizeof endless - 1);
    const char *const names[] = {"Audio/caf\xe8",         "\xff\xfe",     "Audio/\xc3", "\xed\xa0\x80/x",
                                 "Audio\xc0\xaf" "caf\xe9", "Tilesets/\xf8", endless};
    for (size_t i = 0; i < COUNT(names); i++) {
        kirin_tileset tileset;
        TEXT(best(names[i]), "");
        EQUAL(kind_of(names[i]), KIRIN_MISSING);
        EQUAL(kirin_stat(game, names[i], &(kirin_file_info){0}), KIRIN_NOT_FOUND);
        EQUAL(kirin_list(game, names[i], text, sizeof text, &length), KIRIN_NOT_FOUND);
        EQUAL(kirin_list_physical(game, "game", names[i], text, sizeof text, &length), KIRIN_NOT_FOUND);
        EQUAL(kirin_tileset_open(game, names[i], &tileset, &(kirin_tileset_info){0}), KIRIN_NOT_FOUND);
        EQUAL(kirin_mount(game, names[i], NULL), KIRIN_FAILED);
        EQUAL(kirin_unmount(game, names[i]), KIRIN_NOT_FOUND);
        OK(kirin_hint_file(game, names[i]));
    }
}

static void describes_and_lists(void) {
    EQUAL(kind_of("GAME.INI"), KIRIN_FILE);
    EQUAL(kind_of("Game"), KIRIN_MISSING);
    EQUAL(kind_of("graphics"), KIRIN_FOLDER);

    kirin_file_info info;
    struct stat real;
    EQUAL(stat("game/Game.ini", &real), 0);
    OK(kirin_stat(game, "game.ini", &info));
    CHECK(info.kind == KIRIN_FILE && info.size == real.st_size && info.modified == real.st_mtime);
    OK(kirin_stat(game, "data", &info));
    EQUAL(info.kind, KIRIN_FOLDER);
    EQUAL(kirin_stat(game, "Game", &info), KIRIN_NOT_FOUND);

    TEXT(list(""), "Audio/|Data/|Game.ini|Graphics/|");
    TEXT(list("graphics/pictures"), "Empty/|Title.old.png|Title.png|Title.txt|Window.png|");
    TEXT(list("graphics/pictures/empty"), "");
    EQUAL(kirin_list(game, "Game.ini", text, sizeof text, &length), KIRIN_NOT_FOUND);
}

static void sees_only_the_disk(void) {
    EQUAL(locate("graphics/pictures/title.PNG"), KIRIN_FILE);
    TEXT(text, PICTURE);
    EQUAL(locate("graphics/../data"), KIRIN_FOLDER);
    TEXT(text, "Graphics/../Data");
    EQUAL(locate("graphics/pictures/window.png"), KIRIN_MISSING);
    TEXT(text, "Graphics/Pictures/window.png");
    EQUAL(locate("graphics/pictures/link.png"), KIRIN_ASK_SYSTEM);
    TEXT(text, "Graphics/Pictures/Link.png");
    EQUAL(locate("../patch.zip"), KIRIN_ASK_SYSTEM);

    kirin_kind kind;
    OK(kirin_locate(game, "never mounted", "x", &kind, text, sizeof text, &length));
    EQUAL(kind, KIRIN_ASK_SYSTEM);
    TEXT(joined(kirin_list_physical(game, "game", "graphics/pictures", text, sizeof text, &length)),
         "Empty/|Link.png|Title.old.png|Title.png|Title.txt|");
    EQUAL(kirin_list_physical(game, "game", "Game.ini", text, sizeof text, &length), KIRIN_NOT_FOUND);
}

static void sees_changes(void) {
    TEXT(best("Saves/Shot"), "");
    EQUAL(mkdir("game/Saves", 0755), 0);
    write_file("game/Saves/Shot.png", "", 0);
    TEXT(best("saves/shot"), "Saves/Shot.png");
    EQUAL(rename("game/Saves/Shot.png", "game/Saves/Shot.jpg"), 0);
    TEXT(nth("saves/shot", KIRIN_FRESH, 0), "Saves/Shot.jpg");

    const int64_t before = counters_of(game).folders_read;
    TEXT(nth("saves/shot", KIRIN_REREAD, 0), "Saves/Shot.jpg");
    CHECK(counters_of(game).folders_read > before);

    EQUAL(unlink("game/Saves/Shot.jpg"), 0);
    EQUAL(kind_of("saves/shot.jpg"), KIRIN_MISSING);
    write_file("game/Graphics/Pictures/Window.png", "", 0);
    EQUAL(rename("game/Graphics/Pictures/Window.png", "game/Graphics/Pictures/window.png"), 0);
    OK(kirin_refresh(game));
    TEXT(best("Graphics/Pictures/Window"), "Graphics/Pictures/window.png");
}

static void mounts_archives(void) {
    const char *const archives[] = {"1.rgssad", "3.rgss3a", "patch.zip"};
    for (size_t i = 0; i < COUNT(archives); i++) {
        during(archives[i]);
        OK(kirin_mount(game, archives[i], "Mods/One"));
        OK(kirin_mount(game, archives[i], "Twice"));
        TEXT(best("mods/one/data/packed"), "Mods/One/Data/Packed.rxdata");
        EQUAL(kind_of("Twice"), KIRIN_MISSING);
        OK(kirin_unmount(game, archives[i]));
        TEXT(best("mods/one/data/packed"), "");
        EQUAL(kirin_unmount(game, archives[i]), KIRIN_NOT_FOUND);
    }
    during("");
    EQUAL(kirin_mount(game, "other.7z", NULL), KIRIN_UNSUPPORTED);
    EQUAL(kirin_mount(game, "nowhere", NULL), KIRIN_FAILED);
    CONTAINS(message(), "nowhere");
    EQUAL(kirin_mount(game, "patch.zip", "../outside"), KIRIN_BAD_ARGUMENT);
}

static void mounts_a_list(void) {
    char path[] = "Fonts/Power.ttf", id[] = "assets", point[] = "Apk";
    kirin_entry entries[] = {{path, {INT64_C(5) << 30, 1700000000, KIRIN_FILE}}, {"Empty", {0, 0, KIRIN_FOLDER}}};
    OK(kirin_mount_listed(game, id, point, entries, COUNT(entries)));
    path[0] = id[0] = point[0] = '#'; /* Kirin keeps no pointer */

    kirin_file_info info;
    TEXT(best("apk/fonts/power"), "Apk/Fonts/Power.ttf");
    TEXT(list("apk"), "Empty/|Fonts/|");
    OK(kirin_stat(game, "apk/fonts/power.ttf", &info));
    CHECK(info.size == entries[0].info.size && info.modified == entries[0].info.modified);
    OK(kirin_unmount(game, "assets"));

    OK(kirin_mount_listed(game, "nothing", NULL, NULL, 0));
    entries[1].info.kind = KIRIN_ASK_SYSTEM;
    EQUAL(kirin_mount_listed(game, "assets", NULL, entries, COUNT(entries)), KIRIN_BAD_ARGUMENT);
}

static void outlives_the_working_directory(void) {
    EQUAL(chdir("rtp"), 0);
    write_file("../game/Later.txt", "", 0);
    TEXT(best("later"), "Later.txt");
    EQUAL(locate("later.txt"), KIRIN_FILE);
}

int main(void) {
    game = open_game();
    OK(kirin_mount(game, "rtp", NULL));
    resolves();
    takes_any_bytes();
    describes_and_lists();
    sees_only_the_disk();
    sees_changes();
    mounts_archives();
    mounts_a_list();
    outlives_the_working_directory();
    OK(kirin_close(game));
    return 0;
}
