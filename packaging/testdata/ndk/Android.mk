LOCAL_PATH := $(call my-dir)/host

include $(CLEAR_VARS)
LOCAL_MODULE := host
LOCAL_SRC_FILES := example.c png.c
LOCAL_CFLAGS := -Wall -Wextra -Werror
include $(LOCAL_PATH)/src/kirin/bridge.mk
include $(BUILD_SHARED_LIBRARY)
$(kirin_import)
