/* Declares what the forks use of PhysicsFS 3.2, where the system has 3.0. */
#pragma once
#include_next <physfs.h>

#if PHYSFS_VER_MINOR < 2
struct PHYSFS_AndroidInit {
    void *jnienv, *context;
};
extern "C" int PHYSFS_setRoot(const char *archive, const char *subdir);
#endif
