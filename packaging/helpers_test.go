package packaging

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
)

const native = runtime.GOOS + "-" + runtime.GOARCH

// run returns the output of a command that must succeed. Leading words of the
// form NAME=VALUE are its environment.
func run(t *testing.T, dir string, words ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "env", words...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	require.NoError(t, cmd.Run(), "%s\n%s%s", strings.Join(words, " "), &stdout, &stderr)
	return strings.ReplaceAll(stdout.String(), "\r\n", "\n")
}

// inCheckout returns the absolute path of a file of the project.
func inCheckout(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("..", name))
	require.NoError(t, err)
	return path
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
}

// replace edits a file, which must hold the old text.
func replace(t *testing.T, path, old, text string) {
	t.Helper()
	require.Contains(t, read(t, path), old)
	write(t, path, strings.Replace(read(t, path), old, text, 1))
}

// contents returns every regular file below dir, by its relative path.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name] = read(t, dir, name)
		}
		return err
	}))
	return files
}

// changed names the files that differ, or that only one side has.
func changed(before, after map[string]string) []string {
	var names []string
	for name, text := range after {
		if old, ok := before[name]; !ok || old != text {
			names = append(names, name)
		}
	}
	for name := range before {
		if _, ok := after[name]; !ok {
			names = append(names, name)
		}
	}
	return names
}

func version(t *testing.T) string {
	t.Helper()
	return strings.TrimSpace(read(t, "version.txt"))
}

// archives returns each archive in KIRIN_DIST, by its target.
func archives(t *testing.T) map[string]string {
	t.Helper()
	prefix := filepath.Join(testenv.Path(t, "KIRIN_DIST"), "kirin-"+version(t)+"-")
	files, err := filepath.Glob(prefix + "*")
	require.NoError(t, err)
	byTarget := map[string]string{}
	for _, file := range files {
		target, _, _ := strings.Cut(strings.TrimPrefix(file, prefix), ".")
		byTarget[target] = file
	}
	require.Contains(t, byTarget, native)
	return byTarget
}

// unpack returns the tree in a target's archive.
func unpack(t *testing.T, target string) string {
	t.Helper()
	archive, dir := archives(t)[target], t.TempDir()
	if strings.HasSuffix(archive, ".zip") {
		run(t, dir, "unzip", "-q", archive)
	} else {
		run(t, dir, "tar", "xzf", archive)
	}
	return filepath.Join(dir, "kirin-"+version(t)+"-"+target)
}

// copySource copies the project's files, committed or not, into a new folder.
func copySource(t *testing.T, dir string) string {
	t.Helper()
	for name := range strings.SplitSeq(run(t, "..", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"), "\x00") {
		if info, err := os.Stat(inCheckout(t, name)); err == nil && !info.IsDir() {
			write(t, filepath.Join(dir, name), read(t, "..", name))
		}
	}
	return dir
}

// newProject returns a user's project: the C example, and a build from testdata.
func newProject(t *testing.T, buildSystem string) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("../examples")))
	if buildSystem != "" {
		require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", buildSystem))))
	}
	return dir
}

// holds and sum keep large files out of failure messages.
func holds(t *testing.T, path, text string) bool {
	t.Helper()
	return strings.Contains(read(t, path), text)
}

func sum(t *testing.T, path string) string {
	t.Helper()
	return fmt.Sprintf("%x", sha256.Sum256([]byte(read(t, path))))
}
