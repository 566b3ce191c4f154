package files

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
)

// documented matches the examples that fail because a backslash after a folder is a separator.
var documented = regexp.MustCompile(`^Dir.* matches files with backslashes in their name$`)

// The examples, their fixtures and their temporary folder all lie in the game.
func TestRubySpecFailsOnlyWhereStockDoes(t *testing.T) {
	testenv.NotForWindowsPlayers(t, rubyIsStock)
	source := testenv.Path(t, "KIRIN_RUBY_SPEC")
	for _, folder := range []string{"file", "filetest", "dir", "io", "kernel"} {
		t.Run(folder, func(t *testing.T) {
			results := func(plain bool) map[string]string {
				game := t.TempDir()
				require.NoError(t, os.Chmod(filepath.Dir(game), 0o755)) // some examples run as another user
				testenv.Run(t, source, "cp", "-r", "spec", "mspec", game)
				run := player.Run{Player: patched(t), Game: game, Script: script(t, "ruby_spec.rb", "ruby_spec('"+folder+"')")}
				if plain {
					run = plainRuby(t, run)
				}
				return play(t, run).Notes
			}
			want, got := results(true), results(false)
			var examples, passed, excused int
			for _, name := range slices.Sorted(maps.Keys(want)) {
				example, ok := strings.CutPrefix(name, "example ")
				if !ok {
					continue
				}
				if examples++; want[name] != "passed" {
					continue
				}
				if passed++; got[name] != "passed" && documented.MatchString(example) {
					excused++
				} else if got[name] != "passed" {
					t.Errorf("%s\n%s", example, got[name])
				}
			}
			t.Logf("%d examples, of which stock passes %d; %d of those fail by a documented rule", examples, passed, excused)
			assert.Greater(t, passed, examples*3/4)
		})
	}
}
