# Adds the bridge to the player's ndk-build module. Pass MKXPZ_KIRIN=0 to leave it out.
ifneq ($(MKXPZ_KIRIN),0)
LOCAL_CPPFLAGS += -DMKXPZ_KIRIN
LOCAL_SRC_FILES += $(wildcard $(LOCAL_PATH)/src/kirin/*.cpp)
LOCAL_SHARED_LIBRARIES += kirin
kirin_import = $(call import-module,kirin)
endif
