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
#ifdef GOOS_windows
	// Go's linker cannot make a relative jump into C here.
	LEAL kirin_on_load(SB), CX
	JMP  CX
#else
	JMP  kirin_on_load(SB)
#endif
#endif
