package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path"
	"path/filepath"

	"kirin/engine"
	"kirin/pathindex"
	"kirin/tilesets"
)

// savePNG writes a picture made from the game. It encodes first, so that a failure
// leaves an existing file alone.
func savePNG(game *engine.Game, out string, m image.Image) error {
	if isTileset(game, out) {
		return fmt.Errorf("%s is one of the game's tilesets; give --out another name", out)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, m); err != nil {
		return err
	}
	return os.WriteFile(out, file.Bytes(), 0o666)
}

// isTileset reports whether a file on disk is a tileset in any of the game's mounts.
func isTileset(game *engine.Game, file string) bool {
	name := path.Join(tilesets.ImageDir, filepath.Base(file))
	for _, mount := range game.Index.Mounts() {
		if spelled, kind := game.Index.Locate(nil, mount.Path, name); kind != pathindex.Missing &&
			sameFile(file, filepath.Join(mount.Path, string(spelled))) {
			return true
		}
	}
	return false
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
