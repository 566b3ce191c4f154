package main

// #include "host.h"
import "C"

import (
	"cmp"
	"fmt"
	"image"

	"kirin/engine"
	"kirin/tilesets/picture"
)

// This stops compiling if the header's limits and the engine's part.
var _ = [1]struct{}{}[(C.KIRIN_PROBE_BYTES^picture.StartSize)|(C.KIRIN_MAX_IMAGE_FILE^picture.MaxFileSize)]

//export kirin_go_image_probe
func kirin_go_image_probe(id C.kirin_game, first *C.uint8_t, length C.size_t, textureLimit C.int32_t) C.kirin_status {
	return lookUp(id, func(g *game) error {
		start, err := view[byte](first, length)
		if err == nil && !g.MayOpenImage(start, int(textureLimit)) {
			return errNotFound
		}
		return err
	})
}

func imageFile(file *C.kirin_image_file) (f engine.ImageFile, err error) {
	if file == nil || file.name == nil || file.decoder == nil {
		return f, errNull
	}
	f = engine.ImageFile{Name: C.GoString(file.name), TextureLimit: int(file.texture_limit), Decoder: C.GoString(file.decoder)}
	if f.Data, err = view[byte](file.bytes, file.length); err != nil || file.pixels == nil {
		return f, err
	}
	area := int64(file.width) * int64(file.height)
	if file.width <= 0 || file.height <= 0 {
		return f, fmt.Errorf("%w: an image of %dx%d has no pixels", engine.ErrArgument, file.width, file.height)
	} else if area > maxView/4 {
		return f, engine.ErrNotOptimized
	}
	pixels, err := view[byte](file.pixels, C.size_t(4*area))
	f.Decoded = &image.NRGBA{Pix: pixels, Stride: 4 * int(file.width), Rect: image.Rect(0, 0, int(file.width), int(file.height))}
	return f, err
}

//export kirin_go_image_open
func kirin_go_image_open(id C.kirin_game, file *C.kirin_image_file, handle *C.kirin_tileset, info *C.kirin_image_info) C.kirin_status {
	return with(id, func(g *game) error {
		f, err := imageFile(file)
		if err != nil {
			return err
		} else if info == nil {
			return errNull
		}
		return publish(handle, id, func() (*engine.Tileset, error) {
			t, err := g.OpenImage(f)
			if err == nil {
				*info = C.kirin_image_info{width: C.int32_t(t.Width), height: C.int32_t(t.Height), is_tileset: flag(t.IsTileset)}
			}
			return t, err
		})
	})
}

//export kirin_go_image_decode
func kirin_go_image_decode(id C.kirin_game, first *C.uint8_t, length C.size_t, info *C.kirin_image_info, to *C.uint8_t, capacity C.size_t) C.kirin_status {
	return with(id, func(g *game) error {
		file, err := view[byte](first, length)
		pixels, other := view[byte](to, capacity)
		if err := cmp.Or(err, other); err != nil {
			return err
		} else if info == nil {
			return errNull
		}
		size, err := g.DecodeImage(pixels, file)
		*info = C.kirin_image_info{width: C.int32_t(size.Width), height: C.int32_t(size.Height)}
		return err
	})
}

//export kirin_go_image_read
func kirin_go_image_read(id C.kirin_tileset, x, y, width, height C.int32_t, first *C.uint8_t, pitch, capacity C.size_t) C.kirin_status {
	return with(id, func(t *engine.Tileset) error {
		pixels, err := view[byte](first, capacity)
		if err != nil {
			return err
		}
		rect, err := t.Inside(int(x), int(y), int(width), int(height))
		if err != nil {
			return err
		}
		if pitch < C.size_t(4*rect.Dx()) || pitch > maxView {
			return fmt.Errorf("%w: rows of %d pixels cannot lie %d bytes apart", engine.ErrArgument, width, pitch)
		} else if int64(len(pixels)) < int64(pitch)*int64(height-1)+4*int64(width) {
			return engine.ErrTooSmall
		}
		return t.ReadRect(pixels, int(pitch), rect)
	})
}

//export kirin_go_cache_set_limit
func kirin_go_cache_set_limit(id C.kirin_game, bytes C.int64_t) C.kirin_status {
	return with(id, func(g *game) error { return g.SetCacheLimit(int64(bytes)) })
}

//export kirin_go_cache_get_usage
func kirin_go_cache_get_usage(id C.kirin_game, out *C.kirin_cache_usage) C.kirin_status {
	return with(id, func(g *game) error {
		if out == nil {
			return errNull
		}
		usage := g.CacheDir.Usage()
		*out = C.kirin_cache_usage{
			images: C.int64_t(usage.Images), image_bytes: C.int64_t(usage.ImageBytes),
			indexes: C.int64_t(usage.Indexes), index_bytes: C.int64_t(usage.IndexBytes),
		}
		return nil
	})
}

//export kirin_go_cache_clear
func kirin_go_cache_clear(id C.kirin_game) C.kirin_status {
	return with(id, func(g *game) error { return g.CacheDir.Clear() })
}

//export kirin_go_get_image_counters
func kirin_go_get_image_counters(id C.kirin_game, out *C.kirin_image_counters) C.kirin_status {
	return with(id, func(g *game) error {
		if out == nil {
			return errNull
		}
		c := g.Counters()
		*out = C.kirin_image_counters{images_from_cache: C.int64_t(c.ImagesFromCache), images_decoded: C.int64_t(c.ImagesDecoded)}
		return nil
	})
}
