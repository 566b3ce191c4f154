package audit

import (
	"context"
	"encoding/hex"
	"errors"
	"io/fs"
	"slices"

	"kirin/tilesets"
	"kirin/tilesets/survey"
)

// An Inspection describes a game's maps and tilesets, and what an author should fix.
type Inspection struct {
	Status   Status           `json:"status"`
	Maps     []MapInfo        `json:"maps"`     // the readable ones
	Tilesets []TilesetInfo    `json:"tilesets"` // the images that they use
	Problems []survey.Problem `json:"problems"` // with maps and images
	Findings []Finding        `json:"findings"` // those, and all else to fix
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

var textureLimits = [...]int{survey.TallestSmall, 8192, 16384}

// Inspect reads a game, optimized or not. It changes nothing.
func Inspect(ctx context.Context, files survey.Files) (*Inspection, error) {
	s, err := survey.All(ctx, files)
	if err != nil {
		return nil, err
	}
	result := &Inspection{Maps: []MapInfo{}, Tilesets: []TilesetInfo{}, Problems: []survey.Problem{}, Findings: []Finding{}}
	current := Current(ctx, files)
	index := current.Index
	if result.Status, err = current.status(ctx, s); err != nil {
		cause := "stale: " + survey.ProblemWith(tilesets.IndexPath, err).Reason
		if unread := (*fs.PathError)(nil); errors.As(err, &unread) {
			cause = "stale: " + unread.Path + ": " + unread.Err.Error()
		}
		result.Findings = append(result.Findings, Finding{tilesets.IndexPath, cause, optimizeAgain})
	}
	result.reportSkipped(s)

	for _, image := range s.Images {
		if image.Height == 0 {
			continue
		}
		info := describe(image, index)
		if result.Tilesets = append(result.Tilesets, info); info.Exceeds > 0 && !info.Optimized {
			result.reportTooTall(image, info.Exceeds)
		}
	}
	for _, m := range s.Maps {
		if m.Err != nil {
			continue
		}
		info := MapInfo{ID: m.ID, TilesetID: m.TilesetID, Tileset: s.Names[m.TilesetID], Tiles: m.Tiles}
		if m.Image != nil && m.Image.Height > 0 {
			inside, _ := slices.BinarySearch(m.Tiles, endID(m.Image))
			info.Image, info.PastEnd = m.Image.Path, m.Tiles[inside:]
		}
		if len(info.PastEnd) > 0 {
			result.reportPastEnd(info)
		}
		if v := index.Map(m.ID); v != nil && fits(m, index, v) && optimizedIn(m.Image, index) {
			info.Variant = new(hex.EncodeToString(v.Signature[:]))
		}
		result.Maps = append(result.Maps, info)
	}
	return result, ctx.Err()
}

// endID returns the first tile id that lies past the image.
func endID(s *survey.Image) int32 { return tilesets.TileID(s.Size().Tiles()) }

func optimizedIn(s *survey.Image, index *tilesets.Index) bool {
	t := index.Tileset(s.Path)
	return t != nil && t.Image == s.Content
}

// usedTiles returns the ids in the image that any of its maps uses.
func usedTiles(s *survey.Image) map[int32]bool {
	used := map[int32]bool{}
	for _, m := range s.Maps {
		for _, id := range m.Tiles {
			if id < endID(s) {
				used[id] = true
			}
		}
	}
	return used
}

func describe(s *survey.Image, index *tilesets.Index) TilesetInfo {
	info := TilesetInfo{
		Path: s.Path, Format: s.Format, Width: s.Width, Height: s.Height, Maps: len(s.Maps),
		Tiles: s.Size().Tiles(), TilesUsed: len(usedTiles(s)), Optimized: optimizedIn(s, index),
	}
	for _, limit := range textureLimits {
		if s.Height > limit {
			info.Exceeds = limit
		}
	}
	return info
}
