// loading [off]: takes libkirin in as the player does, and prints what came of it.
// It fails if the process is not afterwards as it was before.
#include "library.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>

#ifdef _WIN32
#include <windows.h>

static std::string variable(const char *name) {
    char value[64] = "unset";
    GetEnvironmentVariableA(name, value, sizeof value);
    return value;
}

static std::string ofTheSystem() {
    return "error mode " + std::to_string(GetErrorMode());
}
#else
#include <signal.h>
#include <sys/resource.h>

static std::string variable(const char *name) {
    return getenv(name) ? getenv(name) : "unset";
}

static std::string ofTheSystem() {
    rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    struct sigaction pipe;
    sigaction(SIGPIPE, nullptr, &pipe);
    return std::to_string(files.rlim_cur) + " files, SIGPIPE " + (pipe.sa_handler == SIG_DFL ? "default" : "taken");
}
#endif

static std::string process() {
    std::string text = ofTheSystem();
    for (const char *name : {"GODEBUG", "GOGC", "GOMAXPROCS", "GOMEMLIMIT"})
        text += ", " + variable(name);
    return text;
}

namespace kirin {

static std::string play() {
    kirin_options options = {};
    options.abi_version = KIRIN_ABI_VERSION;
    options.flags = KIRIN_MOUNT_GAME;
    options.game_dir = ".";
    kirin_game game = 0;
    char path[64];
    size_t length;
    const bool found = kirin_open(&options, &game) == KIRIN_OK &&
                       kirin_resolve(game, "GAME.INI", 0, 0, path, sizeof path, &length) == KIRIN_OK &&
                       strcmp(path, "Game.ini") == 0 && kirin_close(game) == KIRIN_OK;
    return found ? "Kirin" : "stock";
}

} // namespace kirin

int main(int argc, char **) {
    const std::string before = process(), error = argc > 1 ? "off" : kirin::loadLibrary();
    printf("%s: %s", kirin::play().c_str(), error.c_str());
    if (process() == before)
        return 0;
    fprintf(stderr, "before: %s\nafter:  %s\n", before.c_str(), process().c_str());
    return 1;
}
