package engine

import (
	"bytes"
	"context"
	"io/fs"
	"os"

	"kirin/tilesets/astc"
	"kirin/tilesets/picture"
	"kirin/tilesets/survey"
)

// An ASTCFile is an image in the standard container for ASTC 4x4, for other tools to check.
type ASTCFile struct {
	Width, Height int
	Bytes         []byte
	Quality       astc.Quality // if it was measured
}

// EncodeASTC encodes the image at a path on disk.
func EncodeASTC(ctx context.Context, path string, measure bool) (*ASTCFile, error) {
	m, err := picture.ReadFile(systemFiles{}, path)
	if err != nil {
		return nil, err
	}
	result := &ASTCFile{Width: m.Rect.Dx(), Height: m.Rect.Dy()}
	blocks, err := astc.Encode(ctx, m.Pix, result.Width, result.Height)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = astc.WriteFile(&file, blocks, result.Width, result.Height)
	if result.Bytes = file.Bytes(); err == nil && measure {
		decoded := make([]byte, len(m.Pix))
		err = astc.Decode(decoded, blocks, result.Width, result.Height)
		result.Quality.Add(m.Pix, decoded)
	}
	return result, err
}

// systemFiles opens paths as the user typed them, so that errors name them so.
type systemFiles struct{}

func (systemFiles) Open(path string) (fs.File, error) { return os.Open(path) }

// IsImage reports whether the file at a path on disk is one that EncodeASTC reads.
func IsImage(path string) bool {
	// Reading from a pipe or a terminal would wait.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	_, err := survey.ReadHeader(systemFiles{}, path)
	return err == nil
}
