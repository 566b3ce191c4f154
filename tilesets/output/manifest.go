package output

import (
	"bytes"
	"encoding/json"
	"io/fs"

	"kirin/tilesets"
	"kirin/tilesets/internal/bounded"
	"kirin/tilesets/survey"
)

// ManifestName is the file, beside index.kgi, that describes the last run for
// people and scripts. The player does not read it.
const ManifestName = "kirin-manifest.json"

const (
	manifestPath    = tilesets.Dir + "/" + ManifestName
	manifestFormat  = "kirn manifest 1"
	manifestStart   = "{\n  \"format\": \"kirn manifest"
	maxManifestSize = 64 << 20
)

type manifest struct {
	Format   string `json:"format"`
	Finished bool   `json:"finished"`
	// CreatedFolders counts the folders above the output that a run had to make.
	CreatedFolders int `json:"created_folders"`
	*Summary           // nil until the run has finished
}

func (m manifest) encode() ([]byte, error) {
	m.Format, m.Finished = manifestFormat, m.Summary != nil
	data, err := json.MarshalIndent(m, "", "  ")
	return append(data, '\n'), err
}

// A lastRun is what a later run needs from a manifest.
type lastRun struct {
	Format         string `json:"format"`
	CreatedFolders int    `json:"created_folders"`
	Encoding       string `json:"encoding"`
}

// decodeManifest takes one that was cut short, or reformatted by an editor, for ours too.
func decodeManifest(data []byte) (m lastRun, ours bool) {
	if json.Unmarshal(data, &m) == nil {
		return m, m.Format == manifestFormat
	}
	return lastRun{}, bytes.HasPrefix(data, []byte(manifestStart)) || bytes.HasPrefix([]byte(manifestStart), data)
}

// A Summary is the outcome of a run. It depends on the game alone, not on what
// earlier runs left.
type Summary struct {
	Encoding      string           `json:"encoding"`
	Maps          int              `json:"maps"`           // map files found
	MapsOptimized int              `json:"maps_optimized"` // those with a variant
	Variants      int              `json:"variants"`
	Tilesets      []TilesetReport  `json:"tilesets"`
	SmallTilesets []string         `json:"small_tilesets"` // in use, but too short to need it
	Skipped       []survey.Problem `json:"skipped"`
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

// ManifestProblems checks the manifest that the game's mounts show. A game may ship without one.
func ManifestProblems(files fs.FS) []survey.Problem {
	if data, err := bounded.ReadFile(files, manifestPath, maxManifestSize, nil); err == nil && !json.Valid(data) {
		return []survey.Problem{{File: manifestPath, Reason: "damaged: not JSON"}}
	}
	return nil
}
