// libkirin, which the player loads only when it is wanted and can run. The bridge
// includes this in place of kirin.h.
//
// Inside the namespace, each function's name is a pointer to it. Until the library
// is loaded, a call does nothing and gives KIRIN_BAD_HANDLE.
#pragma once

#include <kirin.h>

#include <string>

// Every function that the bridge calls. A library that lacks one is too old.
#define KIRIN_FUNCTIONS(F)         \
    F(kirin_abi_version)           \
    F(kirin_adopt_signal_handlers) \
    F(kirin_atlas_close)           \
    F(kirin_atlas_open)            \
    F(kirin_atlas_place)           \
    F(kirin_cache_set_limit)       \
    F(kirin_clean)                 \
    F(kirin_close)                 \
    F(kirin_find)                  \
    F(kirin_get_counters)          \
    F(kirin_get_fallbacks)         \
    F(kirin_get_image_counters)    \
    F(kirin_hint_file)             \
    F(kirin_hint_tiles)            \
    F(kirin_image_decode)          \
    F(kirin_image_open)            \
    F(kirin_image_probe)           \
    F(kirin_image_read)            \
    F(kirin_in_game_folder)        \
    F(kirin_job_cancel)            \
    F(kirin_job_close)             \
    F(kirin_job_report)            \
    F(kirin_job_wait)              \
    F(kirin_last_error)            \
    F(kirin_mount)                 \
    F(kirin_mount_listed)          \
    F(kirin_mount_part)            \
    F(kirin_open)                  \
    F(kirin_optimize_start)        \
    F(kirin_optimize_state)        \
    F(kirin_refresh)               \
    F(kirin_resolve)               \
    F(kirin_spell)                 \
    F(kirin_spell_new_name)        \
    F(kirin_spell_patterns)        \
    F(kirin_tileset_close)         \
    F(kirin_tileset_note_fallback) \
    F(kirin_tileset_open)          \
    F(kirin_unmount)

namespace kirin {

// Hidden, so that a call from a shared player, as on Android, needs no second lookup.
#pragma GCC visibility push(hidden)
#define KIRIN_DECLARE(name) extern decltype(&::name) name;
KIRIN_FUNCTIONS(KIRIN_DECLARE)
#undef KIRIN_DECLARE
#pragma GCC visibility pop

// Makes the functions callable, if Go can run here. Returns "" or else the reason why
// not. Only the first call does any work. With MKXPZ_KIRIN_DLOPEN it opens the shared
// library; otherwise the player is linked to libkirin, which is idle until it is called.
const std::string &loadLibrary();

} // namespace kirin
