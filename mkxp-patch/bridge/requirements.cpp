#include "requirements.h"

#ifdef _WIN32

#include <windows.h>

namespace kirin {
namespace {

// GetVersionEx gives at most 6.2 to a program whose manifest names no later Windows.
DWORD windowsVersion() {
    OSVERSIONINFOW version = {};
    version.dwOSVersionInfoSize = sizeof version;
    if (void *get = reinterpret_cast<void *>(GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "RtlGetVersion")))
        reinterpret_cast<LONG(WINAPI *)(OSVERSIONINFOW *)>(get)(&version);
    return version.dwMajorVersion;
}

} // namespace

std::string unmetRequirement() {
    if (windowsVersion() < 10)
        return "libkirin needs Windows 10 or later";
    const HMODULE random = LoadLibraryExW(L"bcryptprimitives.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
    if (!random || !GetProcAddress(random, "ProcessPrng"))
        return "libkirin needs ProcessPrng from bcryptprimitives.dll, which this system lacks";
    return "";
}

} // namespace kirin

#else

#include <sys/resource.h>
#include <sys/utsname.h>

#include <cstdint>
#include <cstdlib>

namespace kirin {
namespace {

// Go's reservations and its threads' stacks count against these limits, so that a
// game could run out where it would not have. Each minimum is at least ten times
// what Go takes as it starts.
const struct {
    int resource;
    const char *name;
    uint64_t gibibytes;
} minimums[] = {
    {RLIMIT_AS, "address space (ulimit -v)", 16},
    {RLIMIT_DATA, "data (ulimit -d)", 2},
};

} // namespace

std::string unmetRequirement() {
#ifdef __APPLE__
    const int macOS12 = 21; // as the kernel numbers it
    utsname system;
    if (uname(&system) == 0 && atoi(system.release) < macOS12)
        return "libkirin needs macOS 12 or later";
#endif
    for (const auto &minimum : minimums) {
        rlimit limit;
        if (getrlimit(minimum.resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY &&
            limit.rlim_cur < minimum.gibibytes << 30)
            return std::string("the limit on ") + minimum.name + " is " + std::to_string(limit.rlim_cur >> 20) +
                   " MiB, and libkirin needs " + std::to_string(minimum.gibibytes) + " GiB";
    }
    return "";
}

} // namespace kirin

#endif
