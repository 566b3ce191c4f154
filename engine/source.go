package engine

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/draw"

	"kirin/tilesets"
	"kirin/tilesets/astc"
	"kirin/tilesets/picture"
)

// A source gives the tiles of one optimized image, to every Tileset open on it.
//
// A KAL4 file can prove damaged in the middle of a frame, when the host can no
// longer take its normal path. The source then decodes the original image for
// the Tilesets that are open, and refuses to open more.
type source struct {
	game      *Game
	catalog   *catalog
	optimized *tilesets.Tileset

	users    int
	path     string // of the original image
	reader   *tilesets.TileReader
	damage   error
	original *image.NRGBA
	lost     error // set once the original has failed to stand in
}

func (s *source) acquire(path string) error {
	if s.damage != nil {
		return s.damage
	}
	file, err := s.game.Index.FS().Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := s.optimized.CheckImage(file); err != nil {
		return err
	}
	if s.users == 0 {
		if s.reader, err = s.optimized.OpenTiles(); err != nil {
			return err
		}
	}
	s.path = path
	if s.users++; s.users == 1 {
		s.game.inUse[s] = struct{}{}
		s.reorderTiles()
	}
	return nil
}

func (s *source) release() {
	if s.users--; s.users > 0 {
		return
	}
	s.close()
	delete(s.game.inUse, s)
	s.reorderTiles()
}

func (s *source) reorderTiles() {
	for a := range s.game.atlases {
		a.slots.reorder(s)
	}
}

func (s *source) close() {
	if s.reader != nil {
		_ = s.reader.Close() // it was only read
	}
	s.reader, s.original = nil, nil
}

func (s *source) offers(form tilesets.Form) error {
	if form != tilesets.RGBA && form != s.optimized.Encoding.Native() {
		return fmt.Errorf("%w: %s is not stored as ASTC", ErrArgument, s.path)
	}
	return nil
}

func (s *source) noteDamage(err error) {
	if s.damage == nil {
		s.damage = err
		s.game.fallBack(err.Error())
	}
}

// readVariant reports whether it filled dst. If not, the tiles can still be paged in.
func (s *source) readVariant(dst []byte, variant *tilesets.Variant, form tilesets.Form) bool {
	if err := variant.Read(dst, form); err != nil {
		s.noteDamage(err)
		return false
	}
	s.game.tally.VariantsLoaded++
	return true
}

// readTiles writes tile ids[i] to place i of dst.
func (s *source) readTiles(dst []byte, ids []int32, form tilesets.Form) error {
	s.game.tally.TilesPagedIn += int64(len(ids))
	if s.original == nil {
		err := s.reader.Read(dst, ids, form)
		if err == nil {
			return nil
		}
		if err := s.turnToOriginal(err); err != nil {
			return err
		}
	}
	return cutTiles(dst, s.original, ids, form)
}

// turnToOriginal decodes the image in place of damaged tiles. If that is lost as
// well, it logs so once, and gives the same error from then on.
func (s *source) turnToOriginal(damage error) error {
	if s.lost != nil {
		return s.lost
	}
	var err error
	if s.original, err = s.decodeOriginal(); err == nil {
		s.noteDamage(damage)
		return nil
	}
	s.original, s.damage = nil, cmp.Or(s.damage, damage)
	s.lost = fmt.Errorf("%s: some of its pixels are lost: %w, and the image cannot stand in: %w", s.path, damage, err)
	s.game.logOnce(s.lost.Error())
	return s.lost
}

func (s *source) decodeOriginal() (*image.NRGBA, error) {
	if s.game.Index.Stat(s.path).Size != s.optimized.Image.Size {
		return nil, tilesets.ErrStale
	}
	data, err := s.game.Index.FS().ReadFile(s.path)
	if err != nil {
		return nil, err
	}
	if err := s.optimized.CheckImage(bytes.NewReader(data)); err != nil {
		return nil, err
	}
	return picture.Decode(data)
}

func cutTiles(dst []byte, original *image.NRGBA, ids []int32, form tilesets.Form) error {
	for i, id := range ids {
		tile := tileImage(make([]byte, tilesets.RGBA.TileBytes()), id)
		copyPixels(tile, original)
		data := tile.Pix
		if form == tilesets.Blocks {
			var err error
			if data, err = astc.Encode(context.Background(), data, tilesets.TileSize, tilesets.TileSize); err != nil {
				return err
			}
		}
		copy(dst[i*form.TileBytes():], data)
	}
	return nil
}

// tileImage gives a tile's pixels the place that they have in the tileset.
func tileImage(pixels []byte, id int32) *image.NRGBA {
	const side = tilesets.TileSize
	n := int(id) - tilesets.FirstTile
	corner := image.Pt(n%tilesets.Columns*side, n/tilesets.Columns*side)
	return &image.NRGBA{Pix: pixels, Stride: 4 * side, Rect: image.Rect(0, 0, side, side).Add(corner)}
}

// copyPixels copies where the two overlap. As RGBA the bytes go across as they
// are, with the colour under transparent pixels.
func copyPixels(dst, src *image.NRGBA) {
	draw.Draw((*image.RGBA)(dst), dst.Rect, (*image.RGBA)(src), dst.Rect.Min, draw.Src)
}
