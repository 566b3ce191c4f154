/* Kirin: a game index, tiled images and compact map atlases for RPG Maker XP players.
 * MIT licence. This header is the C reference; it is valid C99 and C++14.
 *
 * Status. A function that returns kirin_status gives KIRIN_OK, or the reason why
 * it did nothing. kirin_last_error() then has a message. Any such function can
 * give KIRIN_BAD_ARGUMENT, KIRIN_BAD_HANDLE or KIRIN_FORKED, and its own comment
 * names its other errors.
 *
 * Handles are positive integers, never reused. A closed or invented one gives
 * KIRIN_BAD_HANDLE. Closing a game closes everything that was opened from it.
 *
 * Memory. The caller owns every buffer, and Kirin keeps no pointer after a call
 * returns, except the log callback. No pointer may be NULL unless its function
 * says so. A buffer may be NULL when its capacity is 0, and must not overlap
 * another argument. If it is too small the call gives KIRIN_TOO_SMALL, stores the
 * length or size that it needs, and leaves the buffer's contents undefined.
 *
 * Text is UTF-8 and ends with a NUL, which lengths do not count: every text
 * buffer, a listing's too, needs a capacity of *length + 1. A name that is not
 * UTF-8 is no error: it is matched as bytes.
 *
 * Threads. Every function may be called from any thread at any time, also
 * while another thread closes the handle. None may be called from a signal
 * handler or from the log callback.
 *
 * The process. The library holds the Go runtime, which starts with the first
 * call that returns a kirin_status. That call ends the process on a system where
 * Go cannot run; docs/integration.md lists those. From then on:
 *   - The library must never be unloaded.
 *   - A signal handler needs SA_ONSTACK. See kirin_adopt_signal_handlers().
 *   - A thread that calls the library may get SIGURG, and no longer blocks
 *     SIGCHLD, SIGPROF or the signals of faults. SIGPIPE is left as it was.
 *   - Spare memory goes back to the system some seconds after the last work.
 * In a child of fork(), every call gives KIRIN_FORKED. GODEBUG, GOGC, GOMAXPROCS
 * and GOMEMLIMIT are ignored.
 *
 * Tiles are 32x32 and have RPG Maker's ids: KIRIN_FIRST_TILE is the top left
 * one of a tileset, and there are eight to a row. */
#ifndef KIRIN_H
#define KIRIN_H

#include <stddef.h>
#include <stdint.h>

#ifndef KIRIN_API
#define KIRIN_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The library ---- */

/* This changes when a program built against an older header would break. */
#define KIRIN_ABI_VERSION 1

typedef int32_t kirin_status;
enum {
    KIRIN_OK = 0,
    KIRIN_NOT_FOUND = 1,    /* There is no such name, mount, map or optimized tileset. */
    KIRIN_TOO_SMALL = 2,    /* A buffer is too small. Call again with a larger one. */
    KIRIN_BAD_ARGUMENT = 3, /* A pointer is NULL, or a value is out of range. */
    KIRIN_BAD_HANDLE = 4,   /* A handle is closed, or was never given out. */
    KIRIN_UNSUPPORTED = 5,  /* Only the host can list this archive, or decode this image. */
    KIRIN_FAILED = 6,       /* The message names the file and the cause. */
    KIRIN_RUNNING = 7,      /* The job has not finished. */
    KIRIN_CANCELLED = 8,    /* The job was cancelled. */
    KIRIN_FORKED = 9        /* The call was made in a child of fork(). */
};

typedef int32_t kirin_game;
typedef int32_t kirin_tileset;
typedef int32_t kirin_atlas;
typedef int32_t kirin_job;

/* Returns the KIRIN_ABI_VERSION that the library was built with. */
KIRIN_API uint32_t kirin_abi_version(void);

/* Copies the message of this thread's last call that did not give KIRIN_OK, cut
 * to fit, and returns its whole length, which is under KIRIN_MAX_MESSAGE. */
#define KIRIN_MAX_MESSAGE 1024
KIRIN_API size_t kirin_last_error(char *message, size_t capacity);

/* Adds SA_ONSTACK to every signal handler in the process. A handler without it
 * can run on one of Go's small stacks and overflow it. Ruby installs such
 * handlers: call this at once after ruby_init(), and after each Signal.trap,
 * since a signal that comes in between is still unsafe while Kirin is at work.
 * It does nothing on Windows. */
KIRIN_API void kirin_adopt_signal_handlers(void);

/* ---- A game and its mounts ---- */

enum {
    /* Follow symbolic links. Without it they are invisible. */
    KIRIN_ALLOW_SYMLINKS = 1,
    /* Mount the game as the player does: first the patches in its mkxp.json, then
     * its archive, its folder and its RTPs. The index is then refreshed. mkxp.json
     * also decides about symbolic links. Without this flag nothing is mounted. */
    KIRIN_MOUNT_GAME = 2,
    /* Without a cache_dir, use the user's cache folder, if there is one. On Android
     * there is none. */
    KIRIN_USER_CACHE = 4,
    /* Follow the working directory, as PhysicsFS does. The game's folder is the
     * working directory at kirin_open(), whatever game_dir says, and then at each
     * kirin_refresh(). Relative mounts start from it, also after it is renamed.
     * This flag cannot be joined with KIRIN_MOUNT_GAME. */
    KIRIN_FOLLOW = 8
};

typedef struct kirin_options {
    uint32_t abi_version;  /* Set this to KIRIN_ABI_VERSION. */
    uint32_t flags;
    const char *game_dir;  /* This is the game's folder, which optimizing writes into. */
    const char *cache_dir; /* The index and large images are kept here. It may be NULL. */
    /* This receives warnings, on any thread, until kirin_close() returns. It may be
     * NULL. It must not throw or jump out. */
    void (*log)(void *user, const char *line);
    void *log_user;
} kirin_options;

/* Opens a game. No folder is scanned until the first query or kirin_refresh().
 * A cache folder that cannot be written only makes the next start slower.
 * KIRIN_FAILED means that game_dir is no folder, or that KIRIN_MOUNT_GAME could
 * not mount the game. */
KIRIN_API kirin_status kirin_open(const kirin_options *options, kirin_game *game);

/* Cancels the game's jobs and waits for them, saves the index and any new images,
 * and frees everything that belongs to the game. */
KIRIN_API kirin_status kirin_close(kirin_game game);

/* Mounts a folder, an RGSSAD archive (versions 1 to 3) or a zip below those
 * already mounted. A relative path is taken from the working directory of the
 * moment, unless the game was opened with KIRIN_FOLLOW. mount_point may be NULL for the root. Mounting a path twice does
 * nothing. Any other kind of file gives KIRIN_UNSUPPORTED, and a path that
 * cannot be read KIRIN_FAILED. */
KIRIN_API kirin_status kirin_mount(kirin_game game, const char *path, const char *mount_point);

/* Mounts one folder of an archive, such as the "assets" of an APK, which must be spelled
 * as it is there. It is otherwise kirin_mount(), and gives KIRIN_UNSUPPORTED for a folder
 * on disk. An APK's index is kept although its path changes with each install. */
KIRIN_API kirin_status kirin_mount_part(kirin_game game, const char *path, const char *folder,
                                        const char *mount_point);

typedef int32_t kirin_kind;
enum {
    KIRIN_MISSING = 0,
    KIRIN_FILE = 1,
    KIRIN_FOLDER = 2,
    KIRIN_ASK_SYSTEM = 3 /* The index cannot say, and the system can. */
};

typedef struct kirin_file_info {
    int64_t size;     /* in bytes */
    int64_t modified; /* seconds since 1970 */
    kirin_kind kind;
} kirin_file_info;

typedef struct kirin_entry {
    const char *path; /* inside the mount, with '/' between folders */
    kirin_file_info info;
} kirin_entry;

/* Mounts something that only the host can list, such as a 7z.
 * Kirin answers for its names; it cannot read tilesets from it. The id stands
 * for the mount in kirin_unmount(), and should not change between installs. */
KIRIN_API kirin_status kirin_mount_listed(kirin_game game, const char *id, const char *mount_point,
                                          const kirin_entry *entries, size_t count);

/* Removes the mount with this path or id, spelled as when it was mounted. It gives
 * KIRIN_NOT_FOUND if there is none. */
KIRIN_API kirin_status kirin_unmount(kirin_game game, const char *path);

/* Brings the whole index up to date now, reading only what has changed. The
 * first call restores it from the cache folder, or scans. Queries are right
 * without it. KIRIN_FAILED means that an archive could not be listed; the other
 * mounts still answer. */
KIRIN_API kirin_status kirin_refresh(kirin_game game);

/* ---- Names ----
 * Letter case, Unicode normalization and '\' against '/' make no difference.
 * docs/names.md has the rules. */

enum {
    /* Match the whole name only, and supply no extension. */
    KIRIN_EXACT = 1,
    /* Also see a file that was added or removed an instant ago, at the cost of
     * one system call. A miss is always this fresh. */
    KIRIN_FRESH = 2,
    /* List the folders on the path again. Use this when a hit has failed to open. */
    KIRIN_REREAD = 4,
    /* Let kirin_find() with KIRIN_EXACT find a folder too. */
    KIRIN_OR_FOLDER = 8
};

/* Gives the nth best file for a name, counting from 0. The path is spelled as the
 * file really is and starts with its mount point, so PhysicsFS can open it. Try
 * each in turn until one decodes. KIRIN_NOT_FOUND ends the list. A hit allocates
 * nothing, takes no lock and makes no system call. */
KIRIN_API kirin_status kirin_resolve(kirin_game game, const char *name, uint32_t flags, int32_t nth,
                                     char *path, size_t capacity, size_t *length);

/* Says what a whole name is. If there is no such name, the kind is KIRIN_MISSING
 * and the status is still KIRIN_OK. */
KIRIN_API kirin_status kirin_exists(kirin_game game, const char *name, kirin_kind *kind);

/* Gives the kind, size and time of a whole name, or KIRIN_NOT_FOUND. */
KIRIN_API kirin_status kirin_stat(kirin_game game, const char *name, kirin_file_info *info);

/* Lists a folder over all mounts, sorted; "" is the root. Each name ends with a
 * NUL, a folder's with "/" before it. *length counts those NULs, but not the one
 * more that ends the listing. KIRIN_NOT_FOUND means that there is no such folder. */
KIRIN_API kirin_status kirin_list(kirin_game game, const char *folder,
                                  char *names, size_t capacity, size_t *length);

/* Answers for calls that see the disk and not the mounts, such as Ruby's File.
 * `relative` is taken as the system would take it from the folder that was
 * mounted as mount_path, but a name that is not there as spelled finds the one
 * that Windows would take for it. The call gives the path as really spelled, as
 * far as it exists, and says what it is now. KIRIN_ASK_SYSTEM means a link, a
 * special file, or a path that leaves the folder. */
KIRIN_API kirin_status kirin_locate(kirin_game game, const char *mount_path, const char *relative,
                                    kirin_kind *kind, char *path, size_t capacity, size_t *length);

/* Lists the one folder that kirin_locate() finds, as kirin_list() does, links
 * and special files included. Anything but a folder gives KIRIN_NOT_FOUND. */
KIRIN_API kirin_status kirin_list_physical(kirin_game game, const char *mount_path, const char *relative,
                                           char *names, size_t capacity, size_t *length);

/* ---- Paths from a game's scripts ----
 * These are for a game that was opened with KIRIN_FOLLOW. They take any path that
 * works on Windows, from the working directory of the moment. docs/names.md and
 * docs/ruby-files.md have the rules. */

/* Gives KIRIN_OK if the working directory is the game's folder, and otherwise
 * KIRIN_NOT_FOUND. */
KIRIN_API kirin_status kirin_in_game_folder(kirin_game game);

typedef struct kirin_found {
    /* KIRIN_ASK_SYSTEM means that only an attempt to open the path can tell. */
    kirin_kind kind;
    /* If this is 1, the path is absolute and the system must open it. If it is 0,
     * the path is one for PhysicsFS. */
    int32_t on_disk;
} kirin_found;

/* Does what kirin_resolve() does with KIRIN_FRESH, and also finds an absolute path
 * and a path outside the game's folder. With KIRIN_EXACT and without
 * KIRIN_OR_FOLDER, it passes what it finds to kirin_hint_file(). */
KIRIN_API kirin_status kirin_find(kirin_game game, const char *name, uint32_t flags, int32_t nth,
                                  kirin_found *found, char *path, size_t capacity, size_t *length);

enum {
    /* The host knows that kirin_in_game_folder() would give KIRIN_OK. This saves
     * a system call. */
    KIRIN_SURELY_IN_GAME_FOLDER = 1,
    /* The path is bytes in an unknown encoding. */
    KIRIN_NOT_UTF8 = 2,
    /* A backslash in a pattern quotes nothing. */
    KIRIN_NO_ESCAPES = 4
};

/* Gives the path that the system must be given so as to find what Windows would
 * find for `given`, and says what is there. Outside the game's folder the kind is
 * KIRIN_ASK_SYSTEM. A relative path starts from the folder `base`, which must be
 * spelled as on disk, or from the working directory if that is "". */
KIRIN_API kirin_status kirin_spell(kirin_game game, const char *base, const char *given, uint32_t flags,
                                   kirin_kind *kind, char *path, size_t capacity, size_t *length);

/* Does the same for the new name in a rename of old_path, which must be spelled as
 * on disk. If both names are one file, the new one keeps its letter case. */
KIRIN_API kirin_status kirin_spell_new_name(kirin_game game, const char *old_path, const char *given,
                                            uint32_t flags, char *path, size_t capacity, size_t *length);

/* Rewrites patterns for Ruby's Dir.glob so that they ignore letter case inside the
 * game's folder. In both lists each pattern ends with a NUL, which the list's length
 * counts. There may be more patterns afterwards, or fewer. */
KIRIN_API kirin_status kirin_spell_patterns(kirin_game game, const char *base,
                                            const char *given, size_t given_length, uint32_t flags,
                                            char *patterns, size_t capacity, size_t *length);

/* ---- Optimized tilesets ---- */

#define KIRIN_TILE_SIZE 32
#define KIRIN_TILES_PER_ROW 8
#define KIRIN_FIRST_TILE 384

/* A format says how pixels are laid out. Rows run from the top, with no padding. */
typedef int32_t kirin_format;
enum {
    KIRIN_RGBA = 0, /* A pixel has 4 bytes, and is not premultiplied. */
    KIRIN_ASTC = 1  /* A block has 16 bytes, as in GL_COMPRESSED_RGBA_ASTC_4x4_KHR. */
};
#define KIRIN_TILE_BYTES(format) ((format) == KIRIN_ASTC ? 1024 : 4096)

typedef struct kirin_tileset_info {
    int32_t width, height; /* These are the original image's. */
    /* This is the stored format. KIRIN_RGBA can always be asked for, and
     * KIRIN_ASTC only if it is the stored one. */
    kirin_format format;
} kirin_tileset_info;

/* Opens the optimized form of the image that a name resolves to. An image in
 * Graphics/Tilesets is found by its content, so it may have any name.
 * KIRIN_NOT_FOUND means that the host should load it in the usual way: it was not
 * optimized, or has changed, or its optimized files are damaged. The last two are
 * logged once, and counted as fallbacks. */
KIRIN_API kirin_status kirin_tileset_open(kirin_game game, const char *name,
                                          kirin_tileset *tileset, kirin_tileset_info *info);

/* Closes a tileset. Its tiles keep their slots until the room is needed. */
KIRIN_API kirin_status kirin_tileset_close(kirin_tileset tileset);

/* Reads a rectangle, which must lie inside the image, as KIRIN_RGBA. It needs
 * 4 * width * height bytes. If an optimized file turns out to be damaged, the
 * pixels come from the original image, here and in kirin_atlas_place(). If the
 * original has changed or is gone too, both give KIRIN_FAILED, which is logged once. */
KIRIN_API kirin_status kirin_tileset_read(kirin_tileset tileset, int32_t x, int32_t y,
                                          int32_t width, int32_t height,
                                          uint8_t *pixels, size_t capacity);

typedef struct kirin_map_info {
    int32_t tile_count;
    int32_t width, height; /* The atlas is 256 wide, and 32 high for every eight tiles. */
    size_t pixel_bytes;
} kirin_map_info;

/* Reads a map's atlas in one piece. tiles[slot] is the id of the tile in that
 * slot, in ascending order, and slots run eight to a row. It gives
 * KIRIN_NOT_FOUND if the map was not optimized, its image has changed, or it now
 * uses another image. A map can show tiles that its atlas lacks, so a player
 * should use kirin_atlas_place() instead. */
KIRIN_API kirin_status kirin_map_read(kirin_game game, int32_t map_id, kirin_format format,
                                      kirin_map_info *info, int32_t *tiles, size_t tile_capacity,
                                      uint8_t *pixels, size_t pixel_capacity);

/* ---- Large images ----
 * Any large image, in any game, can be read in parts as an optimized tileset is. It
 * is decoded when it is first opened, and its tiles are kept in the cache folder,
 * where they are found by the content of its file. The host reads that file, so it
 * may lie anywhere. A cache folder that is missing, full or damaged costs only time.
 *
 * The handle serves wherever a kirin_tileset does. The image has (width + 31) / 32
 * tiles to a row, and their ids count from KIRIN_FIRST_TILE. */

#define KIRIN_PROBE_BYTES 32
/* A longer file is left to the host. */
#define KIRIN_MAX_IMAGE_FILE (256 << 20)

/* Says from a file's first KIRIN_PROBE_BYTES bytes, or all of a shorter one, whether
 * to read the rest for kirin_image_open(). KIRIN_NOT_FOUND means that the host should
 * load it in the usual way. This allocates nothing and makes no system call. */
KIRIN_API kirin_status kirin_image_probe(kirin_game game, const uint8_t *start, size_t length,
                                         int32_t texture_limit);

typedef struct kirin_image_file {
    const char *name;     /* This is the name that the game asked for. */
    const uint8_t *bytes; /* This is the whole file. */
    size_t length;
    int32_t texture_limit; /* An image with a longer side is large, whatever its area. */
    /* Hosts whose decoders can give different pixels must give different text here. */
    const char *decoder;
    /* This is NULL, or else the image as the host has decoded it, as KIRIN_RGBA. */
    const uint8_t *pixels;
    int32_t width, height; /* These are the size of `pixels`. */
} kirin_image_file;

typedef struct kirin_image_info {
    int32_t width, height;
    int32_t is_tileset; /* This is 1 if the name resolves to a file in Graphics/Tilesets. */
} kirin_image_info;

/* Opens a large image. Try kirin_tileset_open() first, since a game's optimized
 * files know which tiles go together. KIRIN_NOT_FOUND means that the host should load
 * the image in the usual way: it is small, or animated, or the cache is switched off.
 * KIRIN_UNSUPPORTED means that the pixels must be the host's own, as a JPEG's must:
 * decode the file, and call again with `pixels`.
 *
 * A read of such an image gives KIRIN_FAILED if its cached file proves damaged.
 * Opening the same image again mends that, for every handle. */
KIRIN_API kirin_status kirin_image_open(kirin_game game, const kirin_image_file *file,
                                        kirin_tileset *image, kirin_image_info *info);

/* Does what kirin_tileset_read() does, with rows that lie `pitch` bytes apart. It needs
 * pitch * (height - 1) + 4 * width bytes, and leaves those between the rows alone. */
KIRIN_API kirin_status kirin_image_read(kirin_tileset image, int32_t x, int32_t y,
                                        int32_t width, int32_t height,
                                        uint8_t *pixels, size_t pitch, size_t capacity);

/* Decodes a PNG that is too small for the cache, as KIRIN_RGBA, to the pixels that
 * SDL_image gives. It needs 4 * width * height bytes. With fewer it gives KIRIN_TOO_SMALL
 * and the size, for which the file's first KIRIN_PROBE_BYTES bytes are enough.
 * KIRIN_UNSUPPORTED means that the host should decode the file: it is of another kind,
 * faulty or over 4 MiB long, or the cache is switched off. is_tileset is always 0. */
KIRIN_API kirin_status kirin_image_decode(kirin_game game, const uint8_t *bytes, size_t length,
                                          kirin_image_info *info, uint8_t *pixels, size_t capacity);

/* Sets the most bytes that the images in the cache folder take, which is 512 MiB at
 * first. Those that were used longest ago make room. With 0 the cache is switched off:
 * no image is opened, and none is removed. */
KIRIN_API kirin_status kirin_cache_set_limit(kirin_game game, int64_t bytes);

typedef struct kirin_cache_usage {
    int64_t images, image_bytes;
    int64_t indexes, index_bytes;
} kirin_cache_usage;

/* Counts what the cache folder holds, for all games. */
KIRIN_API kirin_status kirin_cache_get_usage(kirin_game game, kirin_cache_usage *usage);

/* Removes all of that. Open images stay usable. KIRIN_FAILED means that a file could
 * not be removed. */
KIRIN_API kirin_status kirin_cache_clear(kirin_game game);

/* ---- Which tiles are on the GPU ----
 * A kirin_atlas is not a map's atlas. It is a row of slots, each as large as a tile,
 * that the host keeps in textures of its own. Kirin decides which tile has which
 * slot, for any number of tilesets. Slots are used from 0 up, so the host can add
 * textures as it goes. */

#define KIRIN_MAX_SLOTS 65536

/* Opens an empty row of at most max_slots slots, which is from 1 to KIRIN_MAX_SLOTS.
 * When all are in use, the tiles that were asked for longest ago make room. The
 * tiles of closed tilesets always go first. */
KIRIN_API kirin_status kirin_atlas_open(kirin_game game, kirin_format format, int32_t max_slots,
                                        kirin_atlas *atlas);

KIRIN_API kirin_status kirin_atlas_close(kirin_atlas atlas);

typedef struct kirin_placement {
    int32_t slot;    /* The tile is in this slot once the uploads are made. */
    int32_t uploads; /* This many tiles came with the call. */
    /* This changes whenever a tile loses its slot. Until then, the host may
     * remember the slot of every tile that it has placed. */
    uint32_t epoch;
} kirin_placement;

/* Finds a tile's slot. A tile that has none is loaded, and with it the rest of
 * its map's atlas if a hint names the map. Upload i, of KIRIN_TILE_BYTES(format)
 * bytes in pixels, then belongs in slots[i]; skip it where that is -1. Both
 * buffers hold `capacity` tiles. A tile past the image's end is transparent. */
KIRIN_API kirin_status kirin_atlas_place(kirin_atlas atlas, kirin_tileset tileset, int32_t tile,
                                         kirin_placement *placement,
                                         int32_t *slots, uint8_t *pixels, size_t capacity);

/* Hints change only how many reads a map takes, never a pixel.
 * This one says that the game has opened a file, which may be a map. */
KIRIN_API kirin_status kirin_hint_file(kirin_game game, const char *path);

/* This one says that these tiles, such as those of a map's table, will be shown. */
KIRIN_API kirin_status kirin_hint_tiles(kirin_tileset tileset, const int32_t *tiles, size_t count);

/* ---- Counters ---- */

typedef struct kirin_counters {
    int64_t index_restored;  /* This is 1 if the index came from the cache folder. */
    int64_t index_entries;
    int64_t index_bytes;
    int64_t folders_read;    /* They were listed from the disk since kirin_open(). */
    int64_t tilesets_opened;
    int64_t variants_loaded; /* Each is a map's atlas that came in one read. */
    int64_t tiles_paged_in;  /* They were read from the whole tileset, on demand. */
    int64_t tiles_evicted;
    int64_t bytes_resident;  /* They are in the slots of every open kirin_atlas. */
    int64_t fallbacks;       /* So many times an original image had to serve. */
} kirin_counters;

KIRIN_API kirin_status kirin_get_counters(kirin_game game, kirin_counters *counters);

typedef struct kirin_image_counters {
    int64_t images_from_cache; /* kirin_image_open() had their tiles already. */
    int64_t images_decoded;    /* It lacked them. */
} kirin_image_counters;

KIRIN_API kirin_status kirin_get_image_counters(kirin_game game, kirin_image_counters *counters);

/* Gives the causes of the fallbacks. Each line has a count, a tab and a cause. */
KIRIN_API kirin_status kirin_get_fallbacks(kirin_game game, char *text, size_t capacity, size_t *length);

/* Counts a fallback of the host's own, such as for drawing into a tileset. */
KIRIN_API kirin_status kirin_tileset_note_fallback(kirin_tileset tileset, const char *cause);

/* ---- Optimize Maps ----
 * All of this reads and writes Graphics/Tilesets/KirinOptimized in game_dir. */

typedef int32_t kirin_state;
enum { KIRIN_ABSENT = 0, KIRIN_STALE = 1, KIRIN_UP_TO_DATE = 2 };

/* Says whether optimizing would change anything. It reads every map's file. */
KIRIN_API kirin_status kirin_optimize_state(kirin_game game, kirin_state *state);

enum {
    /* This flag replaces an index.kgi that another program wrote. */
    KIRIN_FORCE = 1,
    /* This one keeps the format that is stored. The format given is then for a new game. */
    KIRIN_KEEP_FORMAT = 2
};

/* Starts optimizing on threads of its own, redoing only what has changed.
 * KIRIN_RGBA stores exact pixels, and so skips a JPEG, whose pixels depend on the
 * decoder. A run that is cancelled or killed, or that fills the disk, leaves
 * either the old result or the new one. The game may be played meanwhile, and
 * uses the result from its next kirin_tileset_open(). While another job, in any
 * process, is changing the same game, this one ends with KIRIN_FAILED. */
KIRIN_API kirin_status kirin_optimize_start(kirin_game game, kirin_format format, uint32_t flags,
                                            kirin_job *job);

typedef struct kirin_progress {
    int32_t done, total; /* These count steps of similar size. Both are 0 at first. */
} kirin_progress;

/* Waits up to timeout_ms, or for ever if that is negative. Gives KIRIN_RUNNING,
 * or how the job ended. progress may be NULL. */
KIRIN_API kirin_status kirin_job_wait(kirin_job job, int32_t timeout_ms, kirin_progress *progress);

/* Gives a finished job's report, as the JSON of `kirin optimize --json`. */
KIRIN_API kirin_status kirin_job_report(kirin_job job, char *json, size_t capacity, size_t *length);

/* Asks the job to stop, and returns at once. */
KIRIN_API kirin_status kirin_job_cancel(kirin_job job);

/* Cancels the job if it is running, and waits for it. */
KIRIN_API kirin_status kirin_job_close(kirin_job job);

/* Removes what optimizing wrote, and nothing else. Open tilesets stay usable.
 * Gives KIRIN_FAILED while a job is changing the same game. */
KIRIN_API kirin_status kirin_clean(kirin_game game);

#ifdef __cplusplus
}
#endif

#endif
