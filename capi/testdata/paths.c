/* "Paths from a game's scripts" in kirin.h. */
#include "game.h"

#include <unistd.h>

static kirin_game game;
static char text[1024];
static size_t length;

static kirin_found find(const char *name, uint32_t flags) {
    kirin_found found = {-1, -1};
    const kirin_status status = kirin_find(game, name, flags, 0, &found, text, sizeof text, &length);
    EQUAL(status, found.kind == KIRIN_MISSING ? KIRIN_NOT_FOUND : KIRIN_OK);
    return found;
}

static kirin_kind spell(const char *base, const char *given, uint32_t flags) {
    kirin_kind kind = -1;
    OK(kirin_spell(game, base, given, flags, &kind, text, sizeof text, &length));
    EQUAL(length, strlen(text));
    return kind;
}

static void finds(void) {
    EQUAL(find("graphics/pictures/title", 0).on_disk, 0);
    TEXT(text, PICTURE);
    EQUAL(find("data", KIRIN_EXACT).kind, KIRIN_MISSING);
    EQUAL(find("data", KIRIN_EXACT | KIRIN_OR_FOLDER).kind, KIRIN_FOLDER);
    EQUAL(find("../patch", 0).on_disk, 1);
    CHECK(text[0] == '/' && access(text, R_OK) == 0);
}

static void spells(void) {
    EQUAL(spell("", "graphics\\PICTURES/title.png", KIRIN_SURELY_IN_GAME_FOLDER), KIRIN_FILE);
    TEXT(text, PICTURE);
    EQUAL(spell("Graphics", "pictures/New", 0), KIRIN_MISSING);
    TEXT(text, "Pictures/New");
    EQUAL(spell("", "../GAME", 0), KIRIN_ASK_SYSTEM);
    TEXT(text, "../GAME");

    OK(kirin_spell_new_name(game, "Data/Map001.rxdata", "data/MAP001.rxdata", 0, text, sizeof text, &length));
    TEXT(text, "Data/MAP001.rxdata");
    OK(kirin_spell_new_name(game, "Data/Map002.rxdata", "data/MAP001.rxdata", 0, text, sizeof text, &length));
    TEXT(text, "Data/Map001.rxdata");

    static const char given[] = "{data,x}/m*\0DATA/M*", want[] = "Data/[mM]*\0x/m*";
    OK(kirin_spell_patterns(game, "", given, sizeof given, 0, text, sizeof text, &length));
    CHECK(length == sizeof want && memcmp(text, want, length) == 0);
    EQUAL(kirin_spell_patterns(game, "", given, 3, 0, text, sizeof text, &length), KIRIN_BAD_ARGUMENT);
}

static void follows(void) {
    OK(kirin_in_game_folder(game));
    EQUAL(chdir("Data"), 0);
    EQUAL(kirin_in_game_folder(game), KIRIN_NOT_FOUND);
    EQUAL(find("map001", 0).kind, KIRIN_FILE);
    /* A wrong promise changes no path. */
    EQUAL(spell("", "game.ini", KIRIN_SURELY_IN_GAME_FOLDER), KIRIN_MISSING);
    TEXT(text, "game.ini");
    EQUAL(kirin_clean(game), KIRIN_FAILED);
    CONTAINS(message(), "the working directory is not the game's folder");
    OK(kirin_refresh(game));
    OK(kirin_in_game_folder(game));
}

int main(void) {
    EQUAL(chdir("game"), 0);
    kirin_options options = game_options();
    options.cache_dir = NULL;
    options.flags = KIRIN_FOLLOW | KIRIN_MOUNT_GAME;
    EQUAL(kirin_open(&options, &game), KIRIN_BAD_ARGUMENT);
    options.flags = KIRIN_FOLLOW;
    OK(kirin_open(&options, &game));
    OK(kirin_mount(game, ".", NULL));
    finds();
    spells();
    follows();
    OK(kirin_close(game));
    return 0;
}
