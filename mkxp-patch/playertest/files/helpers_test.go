package files

import (
	"archive/zip"
	"bytes"
	"context"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/player"
	"kirin/internal/dev/testarchive"
	"kirin/internal/dev/testenv"
	"kirin/internal/dev/testtree"
)

type settings = map[string]any

// withPlayers says whether the tests have real players. Otherwise they run in the
// small host, and leave out what only a player can show.
var withPlayers = os.Getenv("KIRIN_PATCHED_PLAYER") != ""

// Why several tests are not for a Windows player.
const (
	noLinks     = "Wine shows a symbolic link as what it leads to, and makes none"
	rubyIsStock = "Kirin leaves Ruby's file calls alone there"
)

func patched(tb testing.TB) string {
	if !withPlayers {
		return host.Executable(tb)
	}
	return testenv.Path(tb, "KIRIN_PATCHED_PLAYER")
}

// needsPlayers skips a test that the small host cannot run.
func needsPlayers(tb testing.TB) { testenv.Path(tb, "KIRIN_PATCHED_PLAYER") }

// plainRuby returns a run in which Ruby's file calls are its own.
func plainRuby(tb testing.TB, run player.Run) player.Run {
	if run.Player = patched(tb); withPlayers {
		run.Player = testenv.Path(tb, "KIRIN_STOCK_PLAYER")
	}
	run.Env = append(slices.Clone(run.Env), "KIRIN_DISABLE=1")
	return run
}

// script returns Ruby that runs body, after testdata/helpers.rb and the named file.
func script(tb testing.TB, file, body string) string {
	tb.Helper()
	var text strings.Builder
	for _, name := range []string{"helpers.rb", file} {
		part, err := os.ReadFile(filepath.Join("testdata", name))
		require.NoError(tb, err)
		text.Write(part)
	}
	return text.String() + "Probe.run { " + body + " }\n"
}

func play(tb testing.TB, run player.Run) *player.Report {
	tb.Helper()
	ctx, cancel := context.WithTimeout(tb.Context(), 5*time.Minute)
	defer cancel()
	report, err := run.Do(ctx)
	require.NoError(tb, err)
	return report
}

// checks returns what each `expect` in a script saw, if that was not what it wanted.
func checks(tb testing.TB, report *player.Report) (failures map[string]string) {
	tb.Helper()
	require.NotEmpty(tb, report.Figures["checks"], "the script checked nothing")
	failures = map[string]string{}
	for name, text := range report.Notes {
		if check, failed := strings.CutPrefix(name, "failed: "); failed {
			failures[check] = text
		}
	}
	return failures
}

// passes runs the patched player, which must meet every `expect` by its index.
func passes(t *testing.T, run player.Run) *player.Report {
	t.Helper()
	run.Player = patched(t)
	report := play(t, run)
	assert.Empty(t, checks(t, report))
	assert.NotContains(t, report.Log, "using the player's path cache")
	return report
}

// bothPass runs a script that a stock player must pass too, in a game of its own.
// The two must note the same as "seen". It returns the patched player's report.
func bothPass(t *testing.T, prepare func() player.Run) *player.Report {
	t.Helper()
	got := passes(t, prepare())
	if withPlayers {
		want := play(t, plainRuby(t, prepare()))
		assert.Empty(t, checks(t, want), "in the stock player")
		assert.Equal(t, want.Notes["seen"], got.Notes["seen"])
	}
	return got
}

// picture returns a PNG. Scripts tell files apart by their widths.
func picture(tb testing.TB, width int) []byte {
	tb.Helper()
	var file bytes.Buffer
	require.NoError(tb, png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, width, 1))))
	return file.Bytes()
}

// marshalled is what Ruby's Marshal makes of a number from 1 to 122.
func marshalled(n byte) []byte { return []byte{4, 8, 'i', n + 5} }

// A tree is the contents of files, by name.
type tree map[string][]byte

func (files tree) names() []string { return slices.Sorted(maps.Keys(files)) }

// write puts the files in a new folder, and returns it.
func (files tree) write(tb testing.TB) string {
	tb.Helper()
	return files.writeTo(tb, tb.TempDir())
}

func (files tree) writeTo(tb testing.TB, folder string) string {
	tb.Helper()
	names := files.names()
	testtree.Fill(tb, folder, names, func(i int) []byte { return files[names[i]] })
	testtree.Settle()
	return folder
}

func (files tree) members() (members []testarchive.File) {
	for _, name := range files.names() {
		members = append(members, testarchive.File{Name: name, Data: files[name]})
	}
	return members
}

// packed returns a Game.rgssad. Only a player's PhysicsFS reads that format, so the
// small host gets a zip.
func (files tree) packed() []byte {
	if !withPlayers {
		return testarchive.Zip(zip.Store, files.members()...)
	}
	return testarchive.RGSSAD(1, files.members()...)
}

// made returns the file "out" that a program makes of the files.
func (files tree) made(tb testing.TB, program string, args ...string) []byte {
	tb.Helper()
	dir := files.write(tb)
	testenv.Run(tb, dir, program, args...)
	out, err := filepath.Glob(filepath.Join(dir, "out*"))
	require.NoError(tb, err)
	require.Len(tb, out, 1)
	data, err := os.ReadFile(out[0])
	require.NoError(tb, err)
	return data
}

// playBoth makes the same run in each player.
func playBoth(tb testing.TB, run player.Run) (fromStock, fromPatched *player.Report) {
	tb.Helper()
	fromStock = play(tb, plainRuby(tb, run))
	run.Player = patched(tb)
	return fromStock, play(tb, run)
}
