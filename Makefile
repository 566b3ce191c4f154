# A thin front. packaging/kirin-build knows how Kirin is compiled.
GO ?= go
CFLAGS ?= -O2
DIST ?= dist
BUILD = GOOS= GOARCH= CGO_ENABLED=0 $(GO) run ./packaging/kirin-build

.PHONY: all static compare example demo test bench dist clean

# libkirin, kirin and kirin-patch, in build/.
all:
	$(BUILD) $(addprefix --cc=,$(CC)) shared kirin kirin-patch

static:
	$(BUILD) $(addprefix --cc=,$(CC)) static

compare:
	$(BUILD) kirin-compare

example: all
	$(CC) -std=c99 -Wall -Wextra -Werror $(CFLAGS) -Iinclude examples/*.c -o build/example \
		-Lbuild -lkirin -Wl,-rpath,"$(CURDIR)/build"

demo: example
	rm -rf build/demo
	$(GO) run ./internal/dev/demogame/cmd build/demo/game
	XDG_CACHE_HOME="$(CURDIR)/build/demo" build/kirin optimize build/demo/game
	cd build/demo && ../example game cache GRAPHICS/tilesets/meadow data 1
	@echo "The atlas is build/demo/atlas.png"

test: demo
	$(GO) test ./...

bench:
	$(GO) run ./internal/dev/bench

# An archive for each target that has a compiler, or for TARGETS="linux-arm64 ...".
dist:
	$(BUILD) --out="$(DIST)" --targets="$(TARGETS)" dist

clean:
	rm -rf build dist
