// The one open game, and the settings that the bridge goes by.
#pragma once

#include "library.h"

#include <chrono>
#include <string>

struct Config;

namespace kirin {

struct Session {
    kirin_game game = 0; // 0 while Kirin is off

    bool optimize = false; // in the background, at the start
    std::string optimizeEncoding; // "exact", "astc", or "" for the one that is stored
    int tileSlots = 0;

    bool hires = false;
    double framebufferScale = 1;
    bool filtersSprites = false; // a scaled sprite reads neighbouring texels
    bool filtersBlits = false;   // any blit does

    std::chrono::nanoseconds tileLoadTime{0}; // spent finding, reading and uploading tiles
    long long cutouts = 0, wholeLoads = 0;
};

extern Session session;

// A string in mkxp.json, or "".
std::string textSetting(const Config &config, const char *name);

// Loads libkirin and opens the game in the working directory, unless Kirin is off or
// cannot run. It needs only mkxp.json to have been read. Only the first call opens.
void start(const Config &config);
void stop();

// Defines System::Kirin, and makes Ruby's signal handlers safe for Go.
void initRuby();

// The width of the columns that Essentials v17 to v19 address in a tileset, or 0 in any other game.
int scriptsColumnWidth();

void log(const std::string &line);
std::string lastError();

// Calls get(buffer, capacity, &length) until the text fits in `text`.
template <class Get> kirin_status fetchText(std::string &text, Get get) {
    size_t length = 255;
    kirin_status status;
    do {
        text.resize(length + 1);
        status = get(&text[0], text.size(), &length);
    } while (status == KIRIN_TOO_SMALL);
    text.resize(status == KIRIN_OK ? length : 0);
    return status;
}

} // namespace kirin
