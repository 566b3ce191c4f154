# Adds the bridge to the player's ndk-build module. Pass MKXPZ_KIRIN=0 to leave it out.
ifneq ($(MKXPZ_KIRIN),0)
LOCAL_CPPFLAGS += -DMKXPZ_KIRIN
LOCAL_SRC_FILES += $(wildcard $(LOCAL_PATH)/src/kirin/*.cpp)
LOCAL_SHARED_LIBRARIES += kirin

# A folder named kirin beside the player's holds Kirin's source or its unpacked
# archives. NDK_MODULE_PATH comes first.
kirin_paths := $(wildcard $(LOCAL_PATH)/.. $(LOCAL_PATH)/../kirin/packaging/ndk)
kirin_import = $(foreach path,$(kirin_paths),$(call import-add-path,$(path)))$(call import-module,kirin)
endif
