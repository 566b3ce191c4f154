#include "session.h"

#include "ruby_signals.h"

#include "config.h"
#include "debugwriter.h"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace kirin {

Session session;

namespace {

// Settings are read from mkxp.json's own tree, since forks' Config structs differ.
const json5pp::value &setting(const Config &config, const char *name) {
    static const json5pp::value none;
    const auto &all = config.raw.as_object();
    const auto found = all.find(name);
    return found == all.end() ? none : found->second;
}

double number(const Config &config, const char *name, double fallback) {
    const auto &value = setting(config, name);
    return value.is_boolean() ? value.as_boolean() : value.is_number() ? value.as_number() : fallback;
}

void readSettings(const Config &config) {
    const std::string &encoding = session.optimizeEncoding = textSetting(config, "kirinOptimize");
    session.optimize = number(config, "kirinOptimize", 0) != 0 || encoding == "exact" || encoding == "astc";
    if (!session.optimize && !encoding.empty())
        log("mkxp.json: kirinOptimize is \"" + encoding + "\", not true, false, \"exact\" or \"astc\"");

    session.tileSlots = static_cast<int>(std::min(std::max(number(config, "kirinTiles", 2048), 1.0), 65536.0));

    const double mebibytes = number(config, "kirinCache", 1) == 0 ? 0 : number(config, "kirinCacheSize", NAN);
    if (!std::isnan(mebibytes))
        kirin_cache_set_limit(session.game, static_cast<int64_t>(std::min(std::max(mebibytes, 0.0), 1e9) * (1 << 20)));

    session.hires = number(config, "enableHires", 0) != 0;
    session.framebufferScale = session.hires ? number(config, "framebufferScalingFactor", 1) : 1;
    session.filtersSprites =
        number(config, "bitmapSmoothScaling", 0) > 0 || number(config, "bitmapSmoothScalingDown", 0) > 0;
    session.filtersBlits = number(config, "smoothScaling", 0) > 1 || number(config, "smoothScalingDown", 0) > 1;
}

// Empty where libkirin can find the user's cache folder itself.
std::string cacheDir() {
#ifdef __ANDROID__
    // Context.getCacheDir() lies beside Context.getFilesDir().
    if (const char *files = SDL_AndroidGetInternalStoragePath())
        return std::string(files) + "/../cache/kirin";
#endif
    return "";
}

bool wanted(const Config &config) {
    const char *disable = SDL_getenv("KIRIN_DISABLE");
    return !(disable && *disable && *disable != '0') && number(config, "kirin", 1) != 0;
}

void openGame(const Config &config) {
    // Before the loading, since libkirin 0.1.0 starts Go even if it is then found too old.
    guardRubysSignals();
    if (!loadLibrary().empty())
        return log(loadLibrary() + "; playing without Kirin");

    const std::string cache = cacheDir();
    kirin_options options = {};
    options.abi_version = KIRIN_ABI_VERSION;
    options.flags = KIRIN_USER_CACHE | KIRIN_FOLLOW | (config.allowSymlinks ? KIRIN_ALLOW_SYMLINKS : 0);
    options.game_dir = ".";
    options.cache_dir = cache.c_str();
    options.log = [](void *, const char *line) { log(line); };
    if (kirin_open(&options, &session.game) != KIRIN_OK)
        log(lastError());
}

} // namespace

std::string textSetting(const Config &config, const char *name) {
    const auto &value = setting(config, name);
    return value.is_string() ? value.as_string() : "";
}

void start(const Config &config) {
    static bool started = false;
    // The user's own mkxp.json may have been read since an earlier call.
    if (!wanted(config))
        kirin_close(std::exchange(session.game, 0));
    else if (!std::exchange(started, true))
        openGame(config);
    if (session.game)
        readSettings(config);
    // SDL or a driver may have installed handlers since an earlier call.
    kirin_adopt_signal_handlers();
}

// The handle stays: bitmaps that outlive it get KIRIN_BAD_HANDLE.
void stop() {
    if (session.game)
        kirin_close(session.game);
}

// On Android, Debug writes to logcat.
void log(const std::string &line) {
    Debug() << "Kirin:" << line;
}

std::string lastError() {
    char message[KIRIN_MAX_MESSAGE] = "";
    kirin_last_error(message, sizeof message);
    return message;
}

} // namespace kirin
