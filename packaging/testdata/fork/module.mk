# Stands in for ndk-build far enough to print what a fork's mkxp-z.mk asks for.
ifdef MOCK_STARTED
$(info flags=$(LOCAL_CPPFLAGS))
$(info includes=$(LOCAL_C_INCLUDES) $(LOCAL_PATH))
$(info sources=$(LOCAL_SRC_FILES))
$(info libraries=$(LOCAL_SHARED_LIBRARIES))
else
MOCK_STARTED := yes
BUILD_SHARED_LIBRARY := $(lastword $(MAKEFILE_LIST))
my-dir = $(CURDIR)
import-module = $(info imported=$1)
include mkxp-z.mk
all: ; @:
endif
