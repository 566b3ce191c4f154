/* Prints what PhysicsFS sees in a mount, a line a name: a folder's path and a
 * slash, or a file's path, a tab and its bytes in hexadecimal.
 *
 * usage: physfs_dump MOUNT ALLOW_SYMLINKS */
#include <physfs.h>
#include <stdio.h>
#include <stdlib.h>

static void dump_file(const char *path) {
    PHYSFS_File *file = PHYSFS_openRead(path);
    unsigned char byte;
    if (!file)
        return;
    printf("%s\t", path);
    while (PHYSFS_readBytes(file, &byte, 1) == 1)
        printf("%02x", byte);
    printf("\n");
    PHYSFS_close(file);
}

static void dump_folder(const char *folder) {
    char **names = PHYSFS_enumerateFiles(folder);
    for (char **name = names; name && *name; name++) {
        char path[4096];
        PHYSFS_Stat stat;
        snprintf(path, sizeof path, "%s%s%s", folder, *folder ? "/" : "", *name);
        if (!PHYSFS_stat(path, &stat))
            continue;
        if (stat.filetype == PHYSFS_FILETYPE_DIRECTORY) {
            printf("%s/\n", path);
            dump_folder(path);
        } else {
            dump_file(path);
        }
    }
    PHYSFS_freeList(names);
}

int main(int argc, char **argv) {
    if (argc != 3 || !PHYSFS_init(argv[0]) || !PHYSFS_mount(argv[1], NULL, 1)) {
        fprintf(stderr, "cannot mount: %s\n", PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()));
        return 1;
    }
    PHYSFS_permitSymbolicLinks(atoi(argv[2]));
    dump_folder("");
    return !PHYSFS_deinit();
}
