// All that the lines inserted into the player include. Without MKXPZ_KIRIN they
// compile to nothing, and the player is stock.
#pragma once

#ifdef MKXPZ_KIRIN

#include "blt_source.h"
#include "files.h"
#include "gl_thread.h"
#include "session.h"
#include "sparse.h"
#include "sprite_tiles.h"
#include "tilemap_tiles.h"

#define KIRIN_HOOK(...) __VA_ARGS__

#else

#define KIRIN_HOOK(...)

#endif
