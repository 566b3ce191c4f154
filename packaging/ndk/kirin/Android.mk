# The ndk-build module `kirin`, from source. ndk-build wants a prebuilt library to
# exist while it reads the makefiles, so Go runs now. KIRIN_GO names the go
# command, where an IDE's PATH lacks it.
KIRIN_GO ?= go
kirin_source := $(call my-dir)/../../..
kirin_tree := $(abspath $(TARGET_OUT))/kirin

ifneq ($(shell $(KIRIN_GO) -C $(kirin_source) run ./packaging/kirin-build --out=$(kirin_tree) \
    --os=android --arch=$(TARGET_ARCH_ABI) --ndk=$(abspath $(NDK_ROOT)) --api=$(TARGET_PLATFORM:android-%=%) \
    tree && echo built),built)
$(error libkirin could not be built for $(TARGET_ARCH_ABI))
endif

include $(kirin_tree)/Android.mk
