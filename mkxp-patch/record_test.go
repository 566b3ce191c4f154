package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// upgradesAndUndoes has another release patch a fork that has a file of its own
// among the bridge's. Nothing of that release may outlast a run of this one.
func upgradesAndUndoes(t *testing.T, otherRelease func(root string)) {
	t.Helper()
	newFork := func() (dir, root string) {
		dir, root = fork(t, "\n")
		require.NoError(t, store(filepath.Join(root, bridgeDir, "forks_own.cpp"), "int own;\n"))
		require.NoError(t, store(filepath.Join(root, "src/other.cpp"), "int other;\n"))
		return dir, root
	}
	for _, flags := range [][]string{{}, {"--undo"}} {
		fresh, _ := newFork()
		succeed(t, append(flags, fresh)...)
		require.Contains(t, snapshot(t, fresh), "app/jni/mkxp-z/src/kirin/forks_own.cpp")

		dir, root := newFork()
		otherRelease(root)
		succeed(t, append(flags, dir)...)
		require.Equal(t, snapshot(t, fresh), snapshot(t, dir))
	}
}

func TestWhatAReleaseHasDroppedIsRemoved(t *testing.T) {
	upgradesAndUndoes(t, func(root string) {
		succeed(t, root)
		text := snapshot(t, root)[bridgeDir+"/"+recordName] + "added dropped.cpp\nadded gone.h\nhooked src/other.cpp\n"
		require.NoError(t, commit([]change{
			// Git on Windows checks the record out with CRLF.
			{path: filepath.Join(root, bridgeDir, recordName), after: strings.ReplaceAll(text, "\n", "\r\n")},
			{path: filepath.Join(root, bridgeDir, "dropped.cpp"), after: "int dropped;\n"},
			{path: filepath.Join(root, "src/other.cpp"), after: "dropped(); // kirin-hook\nint other;\n"},
		}))
	})
}

func TestTheFirstReleaseLeftNoRecord(t *testing.T) {
	const files = `blt_source.cpp blt_source.h bridge.mk disk_paths.cpp disk_paths.h files.cpp files.h hooks.h
		meson.build ruby_api.cpp ruby_files.cpp ruby_files.h ruby_files_glob.cpp ruby_files_paths.cpp session.cpp
		session.h sparse.cpp sparse.h sprite_tiles.cpp sprite_tiles.h tile_pool.cpp tile_pool.h tilemap_tiles.cpp
		tilemap_tiles.h`
	upgradesAndUndoes(t, func(root string) {
		for name := range strings.FieldsSeq(files) {
			require.NoError(t, store(filepath.Join(root, bridgeDir, name), "// 0.1.0\n"))
		}
	})
}

func TestAForksOwnFileIsNeverReplaced(t *testing.T) {
	dir, root := fork(t, "\n")
	require.NoError(t, store(filepath.Join(root, bridgeDir, "session.cpp"), "int own;\n"))
	original := snapshot(t, dir)

	status, _, stderr := kirinPatch(dir)
	require.Equal(t, 1, status)
	require.Contains(t, stderr, "src/kirin/session.cpp is not in kirin-patch.txt")
	succeed(t, "--undo", dir)
	require.Equal(t, original, snapshot(t, dir))
}

func TestADamagedRecordChangesNothing(t *testing.T) {
	for _, line := range []string{"<<<<<<< HEAD", "added ../display/bitmap.cpp", "added"} {
		dir, root := fork(t, "\n")
		succeed(t, dir)
		require.NoError(t, os.WriteFile(filepath.Join(root, bridgeDir, recordName), []byte("added hooks.h\n"+line), 0o666))
		patched := snapshot(t, dir)

		status, _, stderr := kirinPatch("--undo", dir)
		require.Equal(t, 1, status)
		require.Contains(t, stderr, "kirin-patch.txt: line 2: expected")
		require.Equal(t, patched, snapshot(t, dir))
	}
}
