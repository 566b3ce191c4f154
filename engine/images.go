package engine

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"kirin/tilesets"
	"kirin/tilesets/cache"
	"kirin/tilesets/grid"
	"kirin/tilesets/picture"
)

// ErrHostDecodes means that an image's pixels depend on the decoder, or that Kirin has
// none for it. The host decodes it, and gives the pixels with the file.
var ErrHostDecodes = errors.New("only the host can decode this image")

// largePixels is the area from which an image that fits in a texture is cached.
// docs/benchmarks.md has the measurements behind it.
const largePixels = 400_000

// maxSmallFile holds a small image that is not compressed at all. A longer file is mostly
// an editor's own data, which the host passes over.
const maxSmallFile = 4 << 20

// An ImageFile is a file that a host is about to load as an image. Nothing that it
// refers to is kept.
type ImageFile struct {
	Name         string // as the game gave it
	Data         []byte
	TextureLimit int
	Decoder      string       // names the host's decoder
	Decoded      *image.NRGBA // its packed pixels, after ErrHostDecodes
}

func isLarge(h picture.Header, textureLimit int) bool {
	// Players decode a GIF in a way of their own, and end the game on one over the limit.
	worthIt := int64(h.Width)*int64(h.Height) >= largePixels && h.Format != "GIF"
	return (worthIt || max(h.Width, h.Height) > textureLimit) && cache.Fits(grid.SizeOf(h))
}

// MayOpenImage reports whether OpenImage can want the file that has these first bytes.
// It allocates nothing, since the player asks about every image.
func (g *Game) MayOpenImage(start []byte, textureLimit int) bool {
	h, known := picture.PeekHeader(start)
	return g.cache.Limit.Load() > 0 && (!known || isLarge(h, textureLimit))
}

// DecodeImage writes the pixels of a small PNG to dst, and returns its size. If dst is too
// small, which the error says, the file's first bytes are enough.
func (g *Game) DecodeImage(dst, file []byte) (grid.Size, error) {
	h, _ := picture.PeekHeader(file)
	size, area := grid.SizeOf(h), int64(h.Width)*int64(h.Height)
	switch {
	case g.cache.Limit.Load() == 0 || h.Format != "PNG" || h.Width <= 0 || h.Height <= 0 || area >= largePixels || len(file) > maxSmallFile:
		return grid.Size{}, ErrHostDecodes
	case int64(len(dst)) < 4*area:
		return size, ErrTooSmall
	}
	if err := picture.DecodePNG(dst, file, h); err != nil {
		return size, fmt.Errorf("%w: %w", ErrHostDecodes, err)
	}
	return size, nil
}

// OpenImage opens a large image from the cache, or else decodes it and has it cached.
// The error is ErrNotOptimized if the host should load it as usual.
func (g *Game) OpenImage(f ImageFile) (*Tileset, error) {
	if !g.MayOpenImage(f.Data, f.TextureLimit) || len(f.Data) > picture.MaxFileSize {
		return nil, ErrNotOptimized
	}
	t := &Tileset{game: g, path: f.Name}
	key := cache.KeyOf(f.Data)
	h, weDecode := picture.PeekHeader(f.Data)
	if weDecode {
		t.image = g.cache.Open(key)
	}
	if t.image == nil {
		t.image = g.cache.Open(key.DecodedBy(f.Decoder))
	}
	if t.image != nil {
		g.tally.imagesFromCache.Add(1)
	} else if f.Decoded != nil {
		if !isLarge(picture.Header{Width: f.Decoded.Rect.Dx(), Height: f.Decoded.Rect.Dy()}, f.TextureLimit) {
			return nil, ErrNotOptimized
		}
		kept := *f.Decoded
		kept.Pix = slices.Clone(kept.Pix)
		t.image = g.cache.Adopt(key.DecodedBy(f.Decoder), &kept)
		g.tally.imagesDecoded.Add(1)
	} else if !weDecode {
		return nil, ErrHostDecodes
	} else if decoded, err := g.cache.Decode(key, f.Data); err == nil {
		t.image = decoded
		g.tally.imagesDecoded.Add(1)
	} else if h.Format == "GIF" {
		return nil, fmt.Errorf("%w: %s: %w", ErrNotOptimized, f.Name, err)
	} else {
		return nil, fmt.Errorf("%w: %s: %w", ErrHostDecodes, f.Name, err)
	}
	g.tidyCache()

	path, _, known := g.Index.Resolve(nil, f.Name, 0, 0)
	t.Size, t.IsTileset = t.image.Size, known && tilesets.InImageDir(path)
	return t, g.register(t)
}
