// Package kirin has no code. Its test keeps the layers of docs/architecture.md apart.
package kirin

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachLayerImportsOnlyWhatIsBelowIt(t *testing.T) {
	const shipped = `internal/(anycase|cachefile|envelope|workers)`
	const images = shipped + `|tilesets/(astc|kal4|picture|internal).*`
	// The first row that matches a package says what it may import of ours.
	layers := [][2]string{
		{`cmd/kirin`, `engine(/gpu)?`},
		{`capi`, `capi/.*|engine|pathindex|tilesets(/picture)?`},
		{`engine.*`, shipped + `|pathindex|tilesets.*`},
		{`pathindex.*`, shipped + `|pathindex/.*`},
		{`tilesets/grid`, images},
		{`tilesets/store`, images + `|tilesets/grid`},
		{`tilesets/cache`, images + `|tilesets/(grid|store)`},
		{`tilesets/astc/astctest`, `.*`},
		{`tilesets.*`, shipped + `|tilesets.*`},
		{`mkxp-patch(/hook)?`, `mkxp-patch/hook|packaging`},
	}
	matches := func(pattern, path string) bool {
		return regexp.MustCompile(`^kirin/(` + pattern + `)$`).MatchString(path)
	}
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	require.NoError(t, err)
	checked := 0
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		for _, layer := range layers {
			if !matches(layer[0], paths[0]) {
				continue
			}
			for _, imported := range paths[1:] {
				assert.True(t, !matches(`.*`, imported) || matches(layer[1], imported), "%s imports %s", paths[0], imported)
			}
			checked++
			break
		}
	}
	assert.Greater(t, checked, 20)
}
