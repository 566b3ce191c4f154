package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
)

// savePNG encodes first, so that a failure leaves an existing file alone.
func savePNG(path string, m image.Image) error {
	var file bytes.Buffer
	if err := png.Encode(&file, m); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}
