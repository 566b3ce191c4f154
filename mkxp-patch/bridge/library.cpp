#include "library.h"

#include "requirements.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace kirin {
namespace {

template <class Result, class... Arguments> Result absent(Arguments...) {
    return static_cast<Result>(KIRIN_BAD_HANDLE);
}

#ifndef MKXPZ_KIRIN_DLOPEN

std::string bindFunctions() {
#define KIRIN_BIND(name) name = ::name;
    KIRIN_FUNCTIONS(KIRIN_BIND)
    return "";
}

#else

#ifdef _WIN32

std::string fileName() {
    return "libkirin-" + std::to_string(KIRIN_ABI_VERSION) + ".dll";
}

void *openFile(std::string &error) {
    // Windows would otherwise answer a damaged file with a message box.
    const UINT mode = SetErrorMode(SEM_FAILCRITICALERRORS);
    const HMODULE file = LoadLibraryA(fileName().c_str());
    const DWORD code = GetLastError();
    SetErrorMode(mode);
    if (!file)
        error = code == ERROR_MOD_NOT_FOUND ? "it was not found" : "Windows error " + std::to_string(code);
    return file;
}

void *find(void *file, const char *name) {
    return reinterpret_cast<void *>(GetProcAddress(static_cast<HMODULE>(file), name));
}

#else

std::string fileName() {
#if defined(__ANDROID__)
    return "libkirin.so";
#elif defined(__APPLE__)
    return "@rpath/libkirin." + std::to_string(KIRIN_ABI_VERSION) + ".dylib";
#else
    return "libkirin.so." + std::to_string(KIRIN_ABI_VERSION);
#endif
}

void *openFile(std::string &error) {
    void *file = dlopen(fileName().c_str(), RTLD_NOW);
    if (!file)
        error = dlerror();
    return file;
}

void *find(void *file, const char *name) {
    return dlsym(file, name);
}

#endif

// Binds all of the functions or none. The file stays open either way, since Go cannot be unloaded.
std::string bindFunctions() {
    std::string error;
    void *file = openFile(error);
    if (!file)
        return fileName() + " could not be loaded: " + error;

#define KIRIN_NAME(name) #name,
    for (const char *name : {KIRIN_FUNCTIONS(KIRIN_NAME)})
        if (!find(file, name))
            return fileName() + " is too old: it has no " + name;

#define KIRIN_FIND(name) reinterpret_cast<decltype(name)>(find(file, #name))
    const uint32_t abi = KIRIN_FIND(kirin_abi_version)();
    if (abi != KIRIN_ABI_VERSION)
        return fileName() + " has ABI " + std::to_string(abi) + ", not " + std::to_string(KIRIN_ABI_VERSION);

#define KIRIN_BIND(name) name = KIRIN_FIND(name);
    KIRIN_FUNCTIONS(KIRIN_BIND)
    return "";
}

#endif

} // namespace

#define KIRIN_DEFINE(name) decltype(name) name = absent;
KIRIN_FUNCTIONS(KIRIN_DEFINE)

const std::string &loadLibrary() {
    static const std::string error = [] {
        const std::string unmet = unmetRequirement();
        return unmet.empty() ? bindFunctions() : unmet;
    }();
    return error;
}

} // namespace kirin
