#include "disk_paths.h"

#include "files.h"
#include "session.h"

#include <unistd.h>

#include <atomic>
#include <cstring>
#include <string>

namespace kirin {
namespace {

// Text that grows in a fixed buffer. Once something has not fitted, it is not `whole`.
struct Joined {
    char text[4096];
    size_t length = 0;
    bool whole = true;

    void add(const char *more, size_t count) {
        whole = whole && count < sizeof text - length;
        if (!whole)
            return;
        memcpy(text + length, more, count);
        text[length += count] = 0;
    }

    void addFolder(const char *folder, size_t count) {
        add(folder, count);
        if (count && folder[count - 1] != '/')
            add("/", 1);
    }

    void addWorkingDirectory() {
        char folder[sizeof text];
        whole = whole && getcwd(folder, sizeof folder);
        if (whole)
            addFolder(folder, strlen(folder));
    }
};

std::string gameFolder; // ends with a slash; empty if it is not known

// Spares a getcwd for each call in the usual case.
std::atomic<bool> surelyInGameFolder{false};
int chdirsRunning = 0;

} // namespace

DiskPath::DiskPath(const char *path, size_t length, const char *base, size_t baseLength) {
    if (!length || gameFolder.empty() || !indexed())
        return;
    const size_t root = gameFolder.size();
    Joined asked;
    if (*path != '/') {
        if (baseLength == 0 || *base != '/')
            surelyInGameFolder ? asked.add(gameFolder.data(), root) : asked.addWorkingDirectory();
        asked.addFolder(base, baseLength);
    }
    const size_t head = asked.length;
    asked.add(path, length);
    if (!asked.whole || asked.length <= root || memcmp(asked.text, gameFolder.data(), root) != 0)
        return;

    kirin_kind found;
    size_t foundLength;
    memcpy(buffer, asked.text, root);
    if (kirin_locate(session.game, ".", asked.text + root, &found, buffer + root, sizeof buffer - root, &foundLength) !=
        KIRIN_OK)
        return;
    // The index may have preferred a twin of the folder that the path starts from.
    if (root + foundLength < head || memcmp(buffer, asked.text, head) != 0)
        return;
    kind = found;
    if (strcmp(buffer + head, asked.text + head) != 0)
        respelled = buffer + head;
}

void noteGameFolder() {
    Joined folder;
    folder.addWorkingDirectory();
    gameFolder.assign(folder.text, folder.length);
    surelyInGameFolder = chdirsRunning == 0;
}

bool inGameFolder() {
    if (surelyInGameFolder)
        return true;
    Joined folder;
    folder.addWorkingDirectory();
    return folder.whole && gameFolder == folder.text;
}

void beginChdir() {
    ++chdirsRunning;
    surelyInGameFolder = false;
}

void endChdir() {
    surelyInGameFolder = --chdirsRunning == 0 && inGameFolder();
}

} // namespace kirin
