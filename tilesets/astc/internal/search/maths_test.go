package search

import (
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
)

// A fused multiplication changes the output only now and then, so comparing
// outputs could miss one. The compiler's listing cannot.
func TestNoMultiplicationIsFused(t *testing.T) {
	compile := exec.Command(testenv.Program(t, "go"), "build", "-gcflags=-S", ".")
	compile.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	listing, err := compile.CombinedOutput()
	require.NoError(t, err, "%s", listing)
	require.True(t, regexp.MustCompile(`\sFMULD\s`).Match(listing), "the listing has no arithmetic")
	assert.Empty(t, regexp.MustCompile(`\w+\.go:\d+\)\s+FN?M(ADD|SUB)[DS]`).FindAllString(string(listing), -1), "use mul")
}
