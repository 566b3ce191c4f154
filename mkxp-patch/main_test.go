package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kirin/mkxp-patch/hook"

	"github.com/stretchr/testify/require"
)

// skeleton returns a file with just the places that the target's hooks name.
func skeleton(target hook.Target) string {
	var text, body strings.Builder
	for _, h := range target.Hooks {
		if word := h.Before + h.After; word != "" {
			fmt.Fprintf(&body, "\t%s();\n", word)
		}
	}
	text.WriteString("#include <own.h>\n")
	for _, h := range target.Hooks {
		switch {
		case h.Line != "":
			text.WriteString(h.Line + "\n")
		case h.Members != "":
			fmt.Fprintf(&text, "struct %s\n{\n};\n", h.Members)
		case h.In != "":
			fmt.Fprintf(&text, "void %s(int %s)\n{\n%s}\n", strings.Replace(h.In, "*", "forksOwn", 1), cmp.Or(h.With, "n"), body.String())
		}
	}
	return text.String()
}

// fork writes a player into a subfolder, as the Android forks have it.
func fork(t *testing.T, newline string) (dir, root string) {
	dir = t.TempDir()
	root = filepath.Join(dir, "app", "jni", "mkxp-z")
	all, err := targets()
	require.NoError(t, err)
	for _, target := range all {
		require.NoError(t, store(filepath.Join(root, target.Path), strings.ReplaceAll(skeleton(target), "\n", newline)))
	}
	return dir, root
}

// snapshot holds each file's text, and "folder" for each folder.
func snapshot(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if files[name] = "folder"; err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			files[name] = string(data)
		}
		return err
	}))
	return files
}

func kirinPatch(args ...string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	return run(args, &out, &errs), out.String(), errs.String()
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	status, stdout, stderr := kirinPatch(args...)
	require.Zero(t, status, stderr)
	return stdout
}

func TestApplyTwiceAndUndo(t *testing.T) {
	for _, newline := range []string{"\n", "\r\n"} {
		dir, _ := fork(t, newline)
		original := snapshot(t, dir)

		diff := succeed(t, "--diff", dir)
		require.Contains(t, diff, "+++ b/app/jni/mkxp-z/src/display/sprite.cpp\n")
		require.NotRegexp(t, `(?m)^-[^-]`, diff, "no line is removed")
		require.Equal(t, original, snapshot(t, dir))

		succeed(t, dir)
		patched := snapshot(t, dir)
		require.Contains(t, patched["app/jni/mkxp-z/src/kirin/hooks.h"], "#define KIRIN_HOOK")
		bitmap := patched["app/jni/mkxp-z/src/display/bitmap.cpp"]
		require.Regexp(t, `Bitmap::forksOwn.*\s*\{\s*KIRIN_HOOK\(.*finish.*\s*KIRIN_HOOK\(.*kirinImage.loadForMethod`, bitmap)
		require.Equal(t, strings.Count(bitmap, "\n"), strings.Count(bitmap, newline))

		require.Contains(t, succeed(t, dir), " 0 files changed")
		require.Equal(t, patched, snapshot(t, dir))

		succeed(t, "--undo", dir)
		require.Equal(t, original, snapshot(t, dir))
	}
}

func TestCheckFailsAfterAMergeThatAddsAMethod(t *testing.T) {
	dir, root := fork(t, "\n")
	succeed(t, dir)
	require.Empty(t, succeed(t, "--check", dir))

	const name = "src/display/bitmap.cpp"
	require.NoError(t, store(filepath.Join(root, name), snapshot(t, root)[name]+"void Bitmap::sharpen()\n{\n}\n"))
	merged := snapshot(t, dir)
	status, _, stderr := kirinPatch("--check", dir)
	require.Equal(t, 1, status)
	require.Contains(t, stderr, "out of date")
	require.Contains(t, stderr, filepath.FromSlash(name))
	require.Equal(t, merged, snapshot(t, dir))
}

func TestAReaderCanTellWhatWasAdded(t *testing.T) {
	dir, root := fork(t, "\n")
	succeed(t, dir)
	release := strings.Fields(succeed(t, "--version"))[2]
	require.Regexp(t, `^\d+\.\d+\.\d+$`, release)
	for _, name := range []string{"hooks.h", "meson.build", "bridge.mk"} {
		require.Regexp(t, `^(//|#) Kirin `+release+`.* MIT`, snapshot(t, root)["src/kirin/"+name])
	}
	all, err := targets()
	require.NoError(t, err)
	for _, target := range all {
		for _, h := range target.Hooks {
			require.True(t, h.Purpose != "" || h.Includes || h.End, "%s: %s", target.Path, h.Lines[0])
		}
	}
	require.Contains(t, snapshot(t, root)["src/display/bitmap.cpp"], "// Closes the stored image. kirin-hook\n")
}

func TestAForkWithNoKnownBuildFileGetsAWarning(t *testing.T) {
	dir, root := fork(t, "\n")
	for _, name := range []string{"meson.build", "../mkxp-z.mk"} {
		_, _, stderr := kirinPatch(dir)
		require.Empty(t, stderr)
		require.NoError(t, os.Remove(filepath.Join(root, name)))
	}
	status, _, stderr := kirinPatch(dir)
	require.Zero(t, status)
	require.Contains(t, stderr, "no build file is hooked")
}

func TestOneMissingPlaceChangesNothing(t *testing.T) {
	dir, root := fork(t, "\n")
	path := filepath.Join(root, "src/display/sprite.cpp")
	require.NoError(t, store(path, strings.ReplaceAll(snapshot(t, root)["src/display/sprite.cpp"], "Sprite::draw", "Sprite::paint")))
	original := snapshot(t, dir)

	status, _, stderr := kirinPatch(dir)
	require.Equal(t, 1, status)
	require.Contains(t, stderr, "src/display/sprite.cpp: function Sprite::draw: not found")
	require.Equal(t, original, snapshot(t, dir))
}

func TestAFailedWriteIsTakenBack(t *testing.T) {
	dir := t.TempDir()
	first, blocker := filepath.Join(dir, "first"), filepath.Join(dir, "blocker")
	require.NoError(t, commit([]change{{first, "", "old"}, {blocker, "", "a file"}}))
	original := snapshot(t, dir)
	require.Error(t, commit([]change{{first, "old", "new"}, {filepath.Join(blocker, "second"), "", "new"}}))
	require.Equal(t, original, snapshot(t, dir))
}

func TestWrongFolderAndUsage(t *testing.T) {
	status, _, stderr := kirinPatch(t.TempDir())
	require.Equal(t, 1, status)
	require.Contains(t, stderr, "holds no copy of mkxp-z")

	for _, args := range [][]string{{}, {"a", "b"}, {"--nonsense", "a"}} {
		status, _, stderr = kirinPatch(args...)
		require.Equal(t, 2, status)
		require.Contains(t, stderr, "Usage:")
	}
}
