// A small host for the bridge's file half: Ruby and PhysicsFS, with no window and no
// sound. It has the names that the hooks and the bridge ask of a player, and no more.
// Its own lookups, which serve when Kirin does not, take a whole name as it is spelled.
#pragma once

#include <SDL.h>

#include <iostream>
#include <map>
#include <string>
#include <vector>

namespace json5pp {

struct value {
    enum { none, boolean, number, string } kind = none;
    double amount = 0;
    std::string text;
    std::vector<std::string> texts;
    std::map<std::string, value> members;

    bool is_boolean() const { return kind == boolean; }
    bool is_number() const { return kind == number; }
    bool is_string() const { return kind == string; }
    bool as_boolean() const { return amount != 0; }
    double as_number() const { return amount; }
    const std::string &as_string() const { return text; }
    const std::map<std::string, value> &as_object() const { return members; }
};

} // namespace json5pp

struct Config {
    json5pp::value raw;
    bool allowSymlinks = true, pathCache = true;
    std::string iniText;

    void read();
    void readGameINI();
};

struct Exception {
    enum Type { NoFileError, PHYSFSError, SDLError } type;
    std::string message;

    Exception(Type type, const char *format, const char *detail) : type(type), message(format) {
        message.replace(message.find("%s"), 2, detail);
    }
};

struct Debug {
    ~Debug() { std::cerr << '\n'; }
    Debug &operator<<(const std::string &word) { return std::cerr << word << ' ', *this; }
};

namespace mkxp_fs {
std::string getCurrentDirectory();
bool fileExists(const char *path);
} // namespace mkxp_fs

class FileSystem {
public:
    // Takes the bytes of the first file that starts as one of its formats does.
    struct OpenHandler {
        std::vector<std::string> signatures;
        std::string bytes;
        bool tryRead(SDL_RWops &ops, const char *ext);
    };

    void addPath(const char *path, const char *point = nullptr, bool reload = false);
    void removePath(const char *path, bool reload);
    void createPathCache();
    void reloadPathCache();
    void openRead(OpenHandler &handler, const char *filename);
    void openReadRaw(SDL_RWops &ops, const char *filename, bool freeOnClose);
    bool exists(const char *filename);
    const char *desensitize(const char *filename);
    std::string normalize(const char *path, bool preferred, bool absolute);

private:
    struct {
        bool havePathCache = false;
    } state, *p = &state;
};

// Reads a stream to its end, and closes it.
std::string readAll(SDL_RWops &ops);

struct Bitmap {
    std::string bytes;
    void saveToFile(const char *filename);
};

extern struct ThreadData {
    Config config;
    FileSystem fileSystem;
} host;

struct SharedState {
    static void initInstance(ThreadData *threadData);
    static void finiInstance();
};

void mriBindingExecute();
