package audit

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"kirin/tilesets"
	"kirin/tilesets/grid"
	"kirin/tilesets/picture"
	"kirin/tilesets/survey"
)

// Usage returns a tileset's image with the tiles that no map uses dimmed. The
// name is as in Tilesets.rxdata, or the image's path.
func Usage(ctx context.Context, files survey.Files, name string) (*image.NRGBA, error) {
	s, err := survey.All(ctx, files)
	if err != nil {
		return nil, err
	}
	wanted := survey.FindImage(files, imageName(name))
	if errors.Is(wanted.Err, survey.ErrNoImage) {
		return nil, fmt.Errorf("%s: %w", wanted.Path, wanted.Err)
	}
	canvas, err := picture.ReadFile(files, wanted.Path)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(s.Images, func(s *survey.Image) bool { return s.Path == wanted.Path }); i >= 0 {
		wanted = s.Images[i]
	}
	dim(canvas, usedTiles(wanted))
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
	size := grid.Size{Width: tilesets.Width}
	for y := range canvas.Rect.Dy() {
		for x := range canvas.Rect.Dx() {
			if x >= size.Width || !used[tilesets.TileID(size.TileAt(x, y))] {
				pixel := canvas.Pix[canvas.PixOffset(x, y):]
				grey := byte((int(pixel[0]) + 2*int(pixel[1]) + int(pixel[2])) / 12)
				pixel[0], pixel[1], pixel[2] = grey, grey, grey
			}
		}
	}
}
