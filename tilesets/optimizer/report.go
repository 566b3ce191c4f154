package optimizer

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"kirin/tilesets"
)

// A Problem is a file and what is wrong with it.
type Problem struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

func problem(file string, err error) Problem {
	// The file is named once, and by its path in the game.
	if wrapped := (*fs.PathError)(nil); errors.As(err, &wrapped) {
		err = wrapped.Err
	}
	return Problem{File: file, Reason: strings.TrimPrefix(err.Error(), file+": ")}
}

// A Summary is the outcome of a run. It depends on the game alone, not on what
// earlier runs left.
type Summary struct {
	Encoding      string          `json:"encoding"`
	Maps          int             `json:"maps"`           // map files found
	MapsOptimized int             `json:"maps_optimized"` // those with a variant
	Variants      int             `json:"variants"`
	Tilesets      []TilesetReport `json:"tilesets"`
	SmallTilesets []string        `json:"small_tilesets"` // in use, but too short to need it
	Skipped       []Problem       `json:"skipped"`
}

// A Report is a Summary and the work that it took.
type Report struct {
	Summary
	Folder       string    `json:"folder"`
	DiskBytes    int64     `json:"disk_bytes"` // of the index and the KAL4 files
	FilesWritten int       `json:"files_written"`
	FilesKept    int       `json:"files_kept"`
	FilesRemoved int       `json:"files_removed"`
	Warnings     []Problem `json:"warnings"`
}

// A TilesetReport describes one optimized image.
type TilesetReport struct {
	Path     string `json:"path"`
	Width    int    `json:"width"`
	Height   int    `json:"height"`
	Maps     int    `json:"maps"`
	Variants int    `json:"variants"`

	FileBytes         int64 `json:"file_bytes"`          // of the original on disk
	ImageBytes        int64 `json:"image_bytes"`         // of the original in memory
	MedianAtlasBytes  int64 `json:"median_atlas_bytes"`  // in memory, over its maps
	LargestAtlasBytes int64 `json:"largest_atlas_bytes"` // likewise

	// For a lossy encoding, over alpha and alpha-weighted colour; absent if nothing was lost.
	PSNR       float64 `json:"psnr,omitempty"`
	WorstError int     `json:"worst_error,omitempty"`
}

func (r *run) summarize(groups []*group) *Report {
	report := &Report{Folder: r.folder.path, Warnings: []Problem{}, Summary: Summary{
		Encoding: r.Encoding.String(), Maps: len(r.maps), Skipped: r.skipped(),
		Tilesets: []TilesetReport{}, SmallTilesets: []string{},
	}}
	for _, s := range r.sources {
		if s.err == nil && !s.candidate() {
			report.SmallTilesets = append(report.SmallTilesets, s.path)
		}
	}
	for _, g := range groups {
		report.Tilesets = append(report.Tilesets, g.summarize())
		report.MapsOptimized += len(g.maps)
		report.Variants += len(g.tileset.Variants())
	}
	return report
}

func (g *group) summarize() TilesetReport {
	t := g.tileset
	atlases := make([]int64, len(g.maps))
	for i, m := range g.maps {
		atlases[i] = int64(tilesets.TileCount(tilesets.AtlasHeight(len(m.Tiles)))) * int64(t.Encoding.Native().TileBytes())
	}
	slices.Sort(atlases)
	return TilesetReport{
		Path: t.Path, Width: t.Width, Height: t.Height, Maps: len(g.maps), Variants: len(t.Variants()),
		FileBytes: t.Image.Size, ImageBytes: 4 * int64(t.Width) * int64(t.Height),
		MedianAtlasBytes: atlases[len(atlases)/2], LargestAtlasBytes: atlases[len(atlases)-1],
		PSNR: float64(t.Loss.CentiPSNR) / 100, WorstError: int(t.Loss.WorstError),
	}
}
