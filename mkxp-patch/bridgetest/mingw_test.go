package bridgetest

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// MinGW frees a thread's variables before it runs their destructors.
func TestNoThreadLocalHasADestructor(t *testing.T) {
	files, err := filepath.Glob("../bridge/*")
	require.NoError(t, err)
	found := 0
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, declaration := range regexp.MustCompile(`(?m)^[\w \t]*\bthread_local\b.*`).FindAllString(string(source), -1) {
			found++
			assert.Regexp(t, `thread_local ((bool|int|unsigned|size_t) |[\w: ]+ \*|[\w: ]+ &\w+ = \*new )`, declaration,
				"%s: make it a number, a pointer, or a reference to something that is never freed", file)
		}
	}
	assert.Positive(t, found)
}
