package optimizer

import (
	"bytes"
	"encoding/json"

	"kirin/tilesets"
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

// decodeManifest reads what a later run needs from a manifest. One that was cut
// short, or reformatted by an editor, is still ours.
func decodeManifest(data []byte) (createdFolders int, ours bool) {
	var m struct {
		Format         string `json:"format"`
		CreatedFolders int    `json:"created_folders"`
	}
	if json.Unmarshal(data, &m) == nil {
		return m.CreatedFolders, m.Format == manifestFormat
	}
	return 0, bytes.HasPrefix(data, []byte(manifestStart)) || bytes.HasPrefix([]byte(manifestStart), data)
}
