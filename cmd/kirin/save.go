package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"

	"kirin/engine"
)

// savePNG writes a picture made from the game. It encodes first, so that a failure
// leaves an existing file alone.
func savePNG(game *engine.Game, out string, m image.Image) error {
	if slices.ContainsFunc(game.TilesetsNamed(filepath.Base(out)), func(tileset string) bool { return sameFile(out, tileset) }) {
		return fmt.Errorf("%s is one of the game's tilesets; give --out another name", out)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, m); err != nil {
		return err
	}
	return os.WriteFile(out, file.Bytes(), 0o666)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
