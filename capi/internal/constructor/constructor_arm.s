#include "textflag.h"

#ifdef GOOS_android
#define ENTRY _rt0_arm_android_lib(SB)
#endif
#ifdef GOOS_linux
#define ENTRY _rt0_arm_linux_lib(SB)
#endif

#ifdef ENTRY
TEXT kirin_constructor(SB), NOSPLIT|NOFRAME, $0
	MOVW $ENTRY, R0
	MOVW $kirin_on_load(SB), R1
	JMP  (R1)
#endif
