package files

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/player"
	"kirin/internal/dev/testenv"
)

// rubyRun returns a run of a method in ruby_calls.rb, in a game of its own.
func rubyRun(t *testing.T, method string) player.Run {
	game := tree{
		"Data/Notes.txt": []byte("one\ntwo\n"), "Data/Été.txt": nil, "Data/Number.rxdata": marshalled(7),
		"Data/Deep/Leaf.PNG": picture(t, 4),
		"Twins/a.txt":        []byte("lower"), "Twins/A.txt": []byte("upper"), "twins/b.txt": nil,
		"Lib/Plain.rb": []byte("$loaded << :plain"), "Lib/Once.rb": []byte("$loaded << :once"),
		"Lib/Outer.rb":     []byte("$loaded << :outer; require_relative 'sub/inner'"),
		"Lib/Sub/Inner.rb": []byte("$loaded << :inner"), "Lib/Broken.rb": []byte("require 'nothing'"),
	}
	rtp := tree{"Rtp.txt": nil}.write(t)
	return player.Run{
		Game: game.write(t), Script: script(t, "ruby_calls.rb", method),
		Settings: settings{"RTP": []string{rtp}}, Env: []string{"RTP=" + rtp},
	}
}

func TestRubyIgnoresCase(t *testing.T) {
	testenv.NotForWindowsPlayers(t, rubyIsStock)
	for _, method := range []string{
		"probes", "reading", "messages", "globbing", "changing_folder", "writing", "twins", "scripts", "aliases",
		"threads_and_fibers", "asks_for_a_path_once", "rebound",
	} {
		t.Run(method, func(t *testing.T) { passes(t, rubyRun(t, method)) })
	}
}

func TestFoldersThatAreClosed(t *testing.T) {
	testenv.NotForWindowsPlayers(t, "it needs Unix permissions")
	bothPass(t, func() player.Run { return rubyRun(t, "closed_folders") })
}

func TestStockWithoutTheIndex(t *testing.T) {
	for name, change := range map[string]func(*player.Run){
		"pathCache false": func(r *player.Run) { r.Settings["pathCache"] = false },
		"kirin false":     func(r *player.Run) { r.Settings["kirin"] = false },
		"KIRIN_DISABLE":   func(r *player.Run) { r.Env = append(r.Env, "KIRIN_DISABLE=1") },
	} {
		t.Run(name, func(t *testing.T) {
			run := rubyRun(t, "note_answers")
			change(&run)
			want, got := playBoth(t, run)
			if testenv.WindowsPlayers() {
				assert.Contains(t, want.Notes["answers"], "true, 7, 7")
			} else {
				assert.Contains(t, want.Notes["answers"], "true, false, Errno::ENOENT")
			}
			assert.Equal(t, want.Notes["answers"], got.Notes["answers"])
		})
	}
}

func TestStockInAForkedChild(t *testing.T) {
	testenv.NotForWindowsPlayers(t, "Windows has no fork")
	want, got := playBoth(t, rubyRun(t, "note_answers_of_child"))
	assert.Contains(t, want.Notes["answers"], "true, false, Errno::ENOENT")
	assert.Equal(t, want.Notes["answers"], got.Notes["answers"])
	assert.Equal(t, "true", got.Notes["parent"])
}

func TestRandomCallsAgreeWithStock(t *testing.T) {
	testenv.NotForWindowsPlayers(t, rubyIsStock)
	const steps = 6000
	for seed := range 6 {
		scramble := seed%2 == 1
		t.Run(fmt.Sprintf("seed %d, scrambled %t", seed, scramble), func(t *testing.T) {
			walk := func(plain, scrambled bool) map[string]string {
				body := fmt.Sprintf("RandomCalls.new(%d, lower: %t, scramble: %t).run(%d)", seed, scramble, scrambled, steps)
				game := tree{"Fixed/": nil, "Data/Notes.txt": []byte("é\n"), "Data/Maps/Hero.png": nil, "Maps/": nil}
				run := player.Run{
					Player: patched(t), Game: game.writeTo(t, filepath.Join(t.TempDir(), "game")),
					Script:   script(t, "random_calls.rb", body),
					Settings: settings{"allowSymlinks": seed%4 < 2},
				}
				if plain {
					run = plainRuby(t, run)
				}
				notes := play(t, run).Notes
				maps.DeleteFunc(notes, func(name, _ string) bool { return !strings.HasPrefix(name, "step") })
				return notes
			}
			want, got := walk(true, false), walk(false, scramble)
			require.Len(t, want, steps+1)
			for _, step := range slices.Sorted(maps.Keys(want)) {
				require.Equal(t, want[step], got[step], step)
			}
		})
	}
}
