#include "host.h"

#include <physfs.h>

ThreadData host;

struct SharedStatePrivate {
    static void mountGame(const Config &config, FileSystem &files) {
        std::string archPath = "Game.rgssad";
        std::vector<std::string> mounts = config.raw.members.at("patches").texts;
        if (mkxp_fs::fileExists(archPath.c_str()))
            mounts.push_back(archPath);
        mounts.push_back(".");
        for (const std::string &rtp : config.raw.members.at("RTP").texts)
            mounts.push_back(rtp);
        for (const std::string &path : mounts)
            files.addPath(path.c_str());
    }
};

void SharedState::initInstance(ThreadData *threadData) {
    PHYSFS_init(nullptr);
    PHYSFS_permitSymbolicLinks(threadData->config.allowSymlinks);
    SharedStatePrivate::mountGame(threadData->config, threadData->fileSystem);
    if (threadData->config.pathCache)
        threadData->fileSystem.createPathCache();
}

void SharedState::finiInstance() {
    PHYSFS_deinit();
}

int main() {
    host.config.read();
    SharedState::initInstance(&host);
    mriBindingExecute();
    SharedState::finiInstance();
}
