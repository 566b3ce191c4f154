/* Starts Go on Windows, and leaves the process as it was. */
#include "host.h"

#include <stdlib.h>
#include <windows.h>

/* Some releases of MinGW have a werapi.h that does not compile. */
HRESULT WINAPI WerGetFlags(HANDLE process, PDWORD flags);
HRESULT WINAPI WerSetFlags(DWORD flags);

static const char *const setting_names[] = KIRIN_GO_SETTINGS;
enum { settings = sizeof setting_names / sizeof *setting_names };

/* Go asks the system for the environment, so its settings are taken out of it for
 * the moment that Go needs to start. The C library's copy keeps them throughout. */
static struct {
    wchar_t name[16], *value;
} hidden[settings];

static void hide_settings(void) {
    for (int i = 0; i < settings; i++) {
        wchar_t *const name = hidden[i].name;
        MultiByteToWideChar(CP_UTF8, 0, setting_names[i], -1, name, ARRAYSIZE(hidden[i].name));
        const DWORD size = GetEnvironmentVariableW(name, NULL, 0);
        if (size && (hidden[i].value = calloc(size, sizeof(wchar_t)))) {
            GetEnvironmentVariableW(name, hidden[i].value, size);
            SetEnvironmentVariableW(name, NULL);
        }
    }
}

static UINT hosts_error_mode;
static DWORD hosts_report_flags;
static BOOL hosts_boost_is_off;

/* Also a constructor, for when Go starts itself. */
__attribute__((constructor(101))) static void note_process(void) {
    hosts_error_mode = GetErrorMode();
    WerGetFlags(GetCurrentProcess(), &hosts_report_flags);
    GetProcessPriorityBoost(GetCurrentProcess(), &hosts_boost_is_off);
}

void kirin_start_runtime(kirin_runtime_entry entry) {
    note_process();
    hide_settings();
    entry(0, NULL);
}

/* Go turns off crash dialogs and priority boosting. It also turns on long paths,
 * which it then relies on, so those stay. */
void kirin_restore_process(int started_itself) {
    (void)started_itself;
    SetErrorMode(hosts_error_mode);
    WerSetFlags(hosts_report_flags);
    SetProcessPriorityBoost(GetCurrentProcess(), hosts_boost_is_off);
    for (int i = 0; i < settings; i++) {
        if (hidden[i].value)
            SetEnvironmentVariableW(hidden[i].name, hidden[i].value);
        free(hidden[i].value);
    }
}
