package main

// #include "host.h"
import "C"

import (
	"errors"
	"slices"

	"kirin/engine"
)

// This stops compiling if the header's limit and the engine's part.
var _ = [1]struct{}{}[C.KIRIN_MAX_SLOTS^engine.MaxSlots]

//export kirin_go_tileset_open
func kirin_go_tileset_open(id C.kirin_game, name string, handle *C.kirin_tileset, info *C.kirin_tileset_info) C.kirin_status {
	return with(id, func(g *game) error {
		if isNull(name) || info == nil {
			return errNull
		}
		return publish(handle, id, func() (*engine.Tileset, error) {
			t, err := g.OpenTileset(name)
			if err == nil {
				info.width, info.height = C.int32_t(t.Width), C.int32_t(t.Height)
				info.format = C.kirin_format(slices.Index(encodings[:], t.Encoding))
			}
			return t, err
		})
	})
}

//export kirin_go_tileset_close
func kirin_go_tileset_close(id C.kirin_tileset) C.kirin_status {
	return closeHandle[*engine.Tileset](id)
}

//export kirin_go_tileset_note_fallback
func kirin_go_tileset_note_fallback(id C.kirin_tileset, cause *C.char) C.kirin_status {
	return with(id, func(t *engine.Tileset) error {
		if cause == nil {
			return errNull
		}
		return t.NoteFallback(C.GoString(cause))
	})
}

//export kirin_go_map_read
func kirin_go_map_read(id C.kirin_game, mapID C.int32_t, format C.kirin_format, info *C.kirin_map_info,
	firstTile *C.int32_t, tileCapacity C.size_t, firstPixel *C.uint8_t, pixelCapacity C.size_t,
) C.kirin_status {
	return with(id, func(g *game) error {
		tiles, tilesErr := view[int32](firstTile, tileCapacity)
		pixels, pixelsErr := view[byte](firstPixel, pixelCapacity)
		if tilesErr != nil || pixelsErr != nil || info == nil {
			return errNull
		}
		encoding, err := encodingOf(format)
		if err != nil {
			return err
		}
		atlas, err := g.ReadMap(int(mapID), encoding.Native())
		if err != nil {
			return err
		}
		*info = C.kirin_map_info{
			tile_count: C.int32_t(atlas.Variant.Len()), pixel_bytes: C.size_t(len(atlas.Data)),
			width: C.int32_t(atlas.Width), height: C.int32_t(atlas.Height),
		}
		if len(tiles) < atlas.Variant.Len() || len(pixels) < len(atlas.Data) {
			return engine.ErrTooSmall
		}
		copy(tiles, atlas.Variant.Tiles())
		copy(pixels, atlas.Data)
		return nil
	})
}

//export kirin_go_atlas_open
func kirin_go_atlas_open(id C.kirin_game, format C.kirin_format, maxSlots C.int32_t, handle *C.kirin_atlas) C.kirin_status {
	return with(id, func(g *game) error {
		encoding, err := encodingOf(format)
		if err != nil {
			return err
		}
		return publish(handle, id, func() (*engine.SlotPool, error) { return g.OpenPool(encoding.Native(), int(maxSlots)) })
	})
}

//export kirin_go_atlas_close
func kirin_go_atlas_close(id C.kirin_atlas) C.kirin_status {
	return closeHandle[*engine.SlotPool](id)
}

//export kirin_go_atlas_place
func kirin_go_atlas_place(id C.kirin_atlas, tileset C.kirin_tileset, tile C.int32_t, out *C.kirin_placement,
	firstSlot *C.int32_t, firstPixel *C.uint8_t, capacity C.size_t,
) C.kirin_status {
	return with(id, func(a *engine.SlotPool) error {
		t, ok := handles.get(int32(tileset)).(*engine.Tileset)
		if !ok {
			return errBadHandle
		}
		capacity = min(capacity, engine.MaxSlots)
		slots, slotsErr := view[int32](firstSlot, capacity)
		pixels, pixelsErr := view[byte](firstPixel, capacity*C.size_t(a.Form().TileBytes()))
		if slotsErr != nil || pixelsErr != nil || out == nil {
			return errNull
		}
		placed, err := a.Place(t, int32(tile), slots, pixels)
		if err == nil || errors.Is(err, engine.ErrTooSmall) {
			*out = C.kirin_placement{slot: C.int32_t(placed.Slot), uploads: C.int32_t(placed.Uploads), epoch: C.uint32_t(placed.Epoch)}
		}
		return err
	})
}

//export kirin_go_hint_file
func kirin_go_hint_file(id C.kirin_game, path string) C.kirin_status {
	return with(id, func(g *game) error {
		if isNull(path) {
			return errNull
		}
		g.HintFile(path)
		return nil
	})
}

//export kirin_go_hint_tiles
func kirin_go_hint_tiles(id C.kirin_tileset, first *C.int32_t, count C.size_t) C.kirin_status {
	return with(id, func(t *engine.Tileset) error {
		tiles, err := view[int32](first, count)
		if err != nil {
			return err
		}
		return t.HintTiles(tiles)
	})
}
