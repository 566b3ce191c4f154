package output

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLockingByFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), lockName)
	unlock, err := lockByFile(path)
	require.NoError(t, err)
	_, err = lockByFile(path)
	require.ErrorIs(t, err, ErrBusy)
	unlock()
	assert.NoFileExists(t, path)

	require.NoError(t, os.WriteFile(path, []byte("someone's"), 0o644))
	_, err = lockByFile(path)
	assert.ErrorIs(t, err, errInTheWay)
}
