package optimizer

import (
	"slices"

	"kirin/tilesets"
	"kirin/tilesets/output"
)

// A Report is the outcome of a run, and the work that it took.
type Report struct {
	output.Summary
	output.Changes
	// LargestLeftBytes is the memory of the largest tileset that maps still load whole.
	LargestLeftBytes int64 `json:"largest_left_bytes"`
}

func (r *run) summarize(groups []*group) output.Summary {
	report := output.Summary{
		Encoding: r.Encoding.String(), Maps: len(r.Maps), Skipped: r.Skipped(),
		Tilesets: []output.TilesetReport{}, SmallTilesets: []string{},
	}
	for _, s := range r.Images {
		if s.Err == nil && !s.Candidate() {
			report.SmallTilesets = append(report.SmallTilesets, s.Path)
		}
	}
	for _, g := range groups {
		report.Tilesets = append(report.Tilesets, g.summarize())
		report.MapsOptimized += len(g.Maps)
		report.Variants += len(g.tileset.Variants())
	}
	return report
}

func (r *run) largestLeft() (bytes int64) {
	for _, s := range r.Images {
		if !s.Candidate() {
			bytes = max(bytes, 4*int64(s.Width)*int64(s.Height))
		}
	}
	return bytes
}

func (g *group) summarize() output.TilesetReport {
	t := g.tileset
	atlases := make([]int64, len(g.Maps))
	for i, m := range g.Maps {
		atlases[i] = int64(tilesets.AtlasSize(len(m.Tiles)).Tiles()) * int64(t.Encoding.Native().TileBytes())
	}
	slices.Sort(atlases)
	return output.TilesetReport{
		Path: t.Path, Width: t.Width, Height: t.Height, Maps: len(g.Maps), Variants: len(t.Variants()),
		FileBytes: t.Image.Size, ImageBytes: 4 * int64(t.Width) * int64(t.Height),
		MedianAtlasBytes: atlases[len(atlases)/2], LargestAtlasBytes: atlases[len(atlases)-1],
		PSNR: float64(t.Loss.CentiPSNR) / 100, WorstError: int(t.Loss.WorstError),
	}
}
