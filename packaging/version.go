package packaging

import (
	_ "embed"
	"strings"
)

//go:embed version.txt
var release string

// Version returns the number of this release.
func Version() string { return strings.TrimSpace(release) }
