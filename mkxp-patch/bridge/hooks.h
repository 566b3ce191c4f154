// All that the lines inserted into the player include. Without MKXPZ_KIRIN they
// compile to nothing, and the player is stock.
#pragma once

#ifdef MKXPZ_KIRIN

#if !__has_include(<SDL_rwops.h>)
#error "Kirin needs SDL2. Build this player without it: -Dkirin=false, or MKXPZ_KIRIN=0 for ndk-build."
#endif

#include "blit_queue.h"
#include "files.h"
#include "gl_thread.h"
#include "session.h"
#include "sparse_bitmap.h"
#include "sparse_plane.h"
#include "sparse_sprite.h"
#include "sparse_tilemap.h"

#define KIRIN_HOOK(...) __VA_ARGS__

#else

#define KIRIN_HOOK(...)

#endif
