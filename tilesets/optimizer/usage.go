package optimizer

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"kirin/tilesets"
	"kirin/tilesets/picture"
)

// Usage returns a tileset's image with the tiles that no map uses dimmed. The
// name is as in Tilesets.rxdata, or the image's path.
func Usage(ctx context.Context, files Files, name string) (*image.NRGBA, error) {
	s, err := surveyAll(ctx, files)
	if err != nil {
		return nil, err
	}
	wanted := findImage(files, imageName(name))
	if errors.Is(wanted.err, errNoImage) {
		return nil, fmt.Errorf("%s: %w", wanted.path, wanted.err)
	}
	canvas, err := picture.ReadFile(files, wanted.path)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(s.sources, func(s *source) bool { return s.path == wanted.path }); i >= 0 {
		wanted = s.sources[i]
	}
	dim(canvas, wanted.used())
	return canvas, nil
}

// imageName returns what follows Graphics/Tilesets, however spelled, in a path.
// Anything else is a name already.
func imageName(path string) string {
	steps := strings.Split(strings.ReplaceAll(path, `\`, "/"), "/")
	for i := len(steps) - 1; i >= 2; i-- {
		if strings.EqualFold(steps[i-2]+"/"+steps[i-1], tilesets.ImageDir) {
			return strings.Join(steps[i:], "/")
		}
	}
	return path
}

// dim turns every tile but the used ones dark and grey.
func dim(canvas *image.NRGBA, used map[int32]bool) {
	for y := range canvas.Rect.Dy() {
		row := canvas.Pix[y*canvas.Stride:][:4*canvas.Rect.Dx()]
		column := 0
		for tile := range slices.Chunk(row, 4*tilesets.TileSize) {
			id := tilesets.FirstTile + y/tilesets.TileSize*tilesets.Columns + column
			if column++; column <= tilesets.Columns && used[int32(id)] {
				continue
			}
			for pixel := range slices.Chunk(tile, 4) {
				grey := byte((int(pixel[0]) + 2*int(pixel[1]) + int(pixel[2])) / 12)
				pixel[0], pixel[1], pixel[2] = grey, grey, grey
			}
		}
	}
}
