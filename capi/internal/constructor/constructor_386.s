#include "textflag.h"

#ifdef GOOS_android
#define ENTRY _rt0_386_android_lib(SB)
#endif
#ifdef GOOS_linux
#define ENTRY _rt0_386_linux_lib(SB)
#endif
#ifdef GOOS_windows
#define ENTRY _rt0_386_windows_lib(SB)
#endif

#ifdef ENTRY
TEXT kirin_constructor(SB), NOSPLIT|NOFRAME, $0
	LEAL ENTRY, AX
	JMP  kirin_on_load(SB)
#endif
