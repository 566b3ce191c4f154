#include "textflag.h"

#ifdef GOOS_android
#define ENTRY _rt0_arm64_android_lib(SB)
#endif
#ifdef GOOS_darwin
#define ENTRY _rt0_arm64_darwin_lib(SB)
#endif
#ifdef GOOS_linux
#define ENTRY _rt0_arm64_linux_lib(SB)
#endif
#ifdef GOOS_windows
#define ENTRY _rt0_arm64_windows_lib(SB)
#endif

#ifdef ENTRY
TEXT kirin_constructor(SB), NOSPLIT|NOFRAME, $0
	MOVD $ENTRY, R0
	JMP  kirin_on_load(SB)
#endif
