#include "host.h"

#include <json/json.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <iterator>

void Config::read() {
    Json::Value file;
    std::ifstream("mkxp.json") >> file;
    json5pp::value optsJ;
    for (const char *name : {"customScript", "preloadScript", "patches", "RTP"})
        optsJ.members[name];
    for (const std::string &name : file.getMemberNames()) {
        json5pp::value &setting = optsJ.members[name];
        const Json::Value &given = file[name];
        setting.kind = given.isBool() ? setting.boolean : given.isNumeric() ? setting.number : given.isString() ? setting.string : setting.none;
        setting.amount = given.isBool() || given.isNumeric() ? given.asDouble() : 0;
        setting.text = given.isString() ? given.asString() : "";
        for (const Json::Value &element : given)
            setting.texts.push_back(element.asString());
    }
    allowSymlinks = file.get("allowSymlinks", true).asBool();
    pathCache = file.get("pathCache", true).asBool();
    if (chdir(file["gameFolder"].asCString()) != 0)
        abort();
    readGameINI();
    raw = optsJ;
}

void Config::readGameINI() {
    std::string iniFileName = "Game.ini";
    std::ifstream file(iniFileName);
    iniText.assign(std::istreambuf_iterator<char>(file), {});
}

std::string mkxp_fs::getCurrentDirectory() {
    char path[4096];
    return getcwd(path, sizeof path) ? path : "";
}

bool mkxp_fs::fileExists(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && !S_ISDIR(about.st_mode);
}
