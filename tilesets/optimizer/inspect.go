package optimizer

import (
	"context"
	"encoding/hex"
	"fmt"
	"slices"

	"kirin/tilesets"
	"kirin/tilesets/mapdata"
)

// An Inspection describes a game's maps and tilesets, and what an author should fix.
type Inspection struct {
	Status   Status        `json:"status"`
	Maps     []MapInfo     `json:"maps"`     // the readable ones
	Tilesets []TilesetInfo `json:"tilesets"` // the images that they use
	Problems []Problem     `json:"problems"`
}

// MapInfo describes one map.
type MapInfo struct {
	ID        int     `json:"id"`
	TilesetID int     `json:"tileset_id"`
	Tileset   string  `json:"tileset"` // the image's name in Tilesets.rxdata
	Image     string  `json:"image"`   // its path; empty if there is none
	Tiles     []int32 `json:"tiles"`
	// PastEnd are those of Tiles that lie below the image's last row.
	PastEnd []int32 `json:"tiles_past_end,omitempty"`
	// Variant is the signature, in hex, of the map's variant, if it has a current one.
	Variant *string `json:"variant"`
}

// TilesetInfo describes one image.
type TilesetInfo struct {
	Path      string `json:"path"`
	Format    string `json:"format"`
	Width     int    `json:"width"`
	Height    int    `json:"height"`
	Maps      int    `json:"maps"`
	Tiles     int    `json:"tiles"`
	TilesUsed int    `json:"tiles_used"`
	// Exceeds is the largest common GPU texture limit that the image is taller than.
	Exceeds   int  `json:"exceeds,omitempty"`
	Optimized bool `json:"optimized"`
}

var textureLimits = [...]int{tallestSmall, 8192, 16384}

// Inspect reads a game, optimized or not. It changes nothing.
func Inspect(ctx context.Context, files Files) (*Inspection, error) {
	s, err := surveyAll(ctx, files)
	if err != nil {
		return nil, err
	}
	result := &Inspection{Maps: []MapInfo{}, Tilesets: []TilesetInfo{}, Problems: s.skipped()}
	index, status := openIndex(files)
	if result.Status = status; status == UpToDate {
		if result.Status, err = s.status(ctx, index); err != nil {
			return nil, err
		}
	}

	for _, source := range s.sources {
		if source.Height > 0 {
			result.Tilesets = append(result.Tilesets, source.describe(index))
		}
	}
	for _, m := range s.maps {
		if m.err != nil {
			continue
		}
		info := MapInfo{ID: m.id, TilesetID: m.TilesetID, Tileset: s.names[m.TilesetID], Tiles: m.Tiles}
		if m.source != nil && m.source.Height > 0 {
			inside, _ := slices.BinarySearch(m.Tiles, m.source.endID())
			info.Image, info.PastEnd = m.source.path, m.Tiles[inside:]
		}
		if len(info.PastEnd) > 0 {
			result.Problems = append(result.Problems, Problem{mapdata.MapPath(m.id), fmt.Sprintf(
				"uses tile ids past the end of %s: %d of them, from %d", info.Image, len(info.PastEnd), info.PastEnd[0])})
		}
		if v := index.Map(m.id); v != nil && m.fits(index, v) && m.source.optimizedIn(index) {
			info.Variant = new(hex.EncodeToString(v.Signature[:]))
		}
		result.Maps = append(result.Maps, info)
	}
	return result, nil
}

// endID returns the first tile id that lies past the image.
func (s *source) endID() int32 {
	return int32(tilesets.FirstTile + tilesets.TileCount(min(s.Height, tilesets.MaxHeight)))
}

func (s *source) optimizedIn(index *tilesets.Index) bool {
	t := index.Tileset(s.path)
	return t != nil && t.Image == s.content
}

// used returns the ids in the image that any of its maps uses.
func (s *source) used() map[int32]bool {
	used := map[int32]bool{}
	for _, m := range s.maps {
		for _, id := range m.Tiles {
			if id < s.endID() {
				used[id] = true
			}
		}
	}
	return used
}

func (s *source) describe(index *tilesets.Index) TilesetInfo {
	info := TilesetInfo{
		Path: s.path, Format: s.Format, Width: s.Width, Height: s.Height, Maps: len(s.maps),
		Tiles: int(s.endID()) - tilesets.FirstTile, TilesUsed: len(s.used()), Optimized: s.optimizedIn(index),
	}
	for _, limit := range textureLimits {
		if s.Height > limit {
			info.Exceeds = limit
		}
	}
	return info
}
