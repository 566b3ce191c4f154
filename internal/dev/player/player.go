// Package player runs an mkxp-z that is already built, without a display, and
// collects what a script in it reports. It changes nothing in the game's folder.
package player

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/titanous/json5"
)

//go:embed scripts
var scripts embed.FS

// Script returns one of the package's Ruby scripts.
func Script(name string) string {
	text, _ := scripts.ReadFile("scripts/" + name) // a wrong name gives a run that reports nothing
	return string(text)
}

// A Run is one start of a player.
type Run struct {
	Player string // the executable, for Linux or Windows
	Game   string // the game's folder
	// Script is Ruby, and can use scripts/probe.rb. With Preload it runs before
	// the game's own scripts, and otherwise in their place.
	Script  string
	Preload bool
	// Settings override the game's mkxp.json.
	Settings map[string]any
	Env      []string
	// Home takes the player's saves and caches. If empty, a new folder does. A Windows
	// player's saves go to a folder in the Wine prefix that is named after it.
	Home string
}

// Do runs the player until the script ends. The error holds the end of its log.
func (r Run) Do(ctx context.Context) (*Report, error) {
	stage, err := r.newStage()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(stage)
	if r.Home == "" {
		r.Home = stage
	}
	executable, err := filepath.Abs(r.Player)
	if err != nil {
		return nil, err
	}
	if err := r.prepare(executable, stage); err != nil {
		return nil, err
	}
	// Not a pipe, which Wine's desktop would keep open for a second more.
	log, err := os.Create(filepath.Join(stage, "log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	reports, pipe, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer reports.Close()

	var cmd *exec.Cmd
	if isWindows(executable) {
		cmd, err = r.inWine(ctx, executable, stage, pipe)
	} else {
		cmd = exec.CommandContext(ctx, executable)
		cmd.Stdout, cmd.ExtraFiles = log, []*os.File{pipe}
		cmd.Env = slices.Concat(os.Environ(), []string{"SDL_VIDEODRIVER=offscreen", "EGL_PLATFORM=surfaceless", "SRCDIR=" + stage}, r.environment())
	}
	if err == nil {
		cmd.Dir, cmd.Stderr = stage, log
		err = cmd.Start()
	}
	pipe.Close()
	if err != nil {
		return nil, err
	}
	report, err := readReport(reports)
	if err != nil {
		_ = cmd.Cancel() // Wait says what became of it
	}
	err = errors.Join(err, cmd.Wait(), ctx.Err())
	logged, logErr := os.ReadFile(log.Name())
	report.Log = strings.ReplaceAll(string(logged), "\r\n", "\n")
	if err = errors.Join(err, logErr); err != nil {
		return report, fmt.Errorf("%s: %w\n%s", r.Player, err, report.Log[max(0, len(report.Log)-2000):])
	}
	return report, nil
}

// newStage makes the folder for one run's files. A Windows player runs from there, and
// Kirin's cache knows a player by its place, so runs with one Home get the same path.
func (r Run) newStage() (string, error) {
	if !isWindows(r.Player) || r.Home == "" {
		return os.MkdirTemp("", "kirin-player-")
	}
	stage := filepath.Join(r.Home, "player")
	return stage, os.MkdirAll(stage, 0o700)
}

// environment returns the variables that a player for any system gets.
func (r Run) environment() []string {
	return append([]string{
		"ALSOFT_DRIVERS=null", "XDG_DATA_HOME=" + filepath.Join(r.Home, "data"), "XDG_CACHE_HOME=" + filepath.Join(r.Home, "cache"),
		"MESA_SHADER_CACHE_DIR=" + filepath.Join(os.TempDir(), "kirin-shaders"),
	}, r.Env...)
}

// prepare writes the script, and an mkxp.json that leads to the game.
func (r Run) prepare(executable, stage string) error {
	game, err := filepath.Abs(r.Game)
	if err != nil {
		return err
	}
	settings := map[string]any{"rgssVersion": 1}
	own, err := os.ReadFile(filepath.Join(game, "mkxp.json"))
	if err == nil {
		err = json5.Unmarshal(own, &settings)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: mkxp.json: %w", r.Game, err)
	}

	script := filepath.Join(stage, "script.rb")
	maps.Copy(settings, map[string]any{
		"gameFolder": game, "rubyLoadpath": rubyLoadPath(executable), "midiSoundFont": "",
		"fixedFramerate": -1, "vsync": false, "syncToRefreshrate": false, "frameSkip": false,
	})
	if r.Preload {
		others, _ := settings["preloadScript"].([]any)
		settings["preloadScript"] = append([]any{script}, others...)
	} else {
		settings["customScript"] = script
	}
	if extra := os.Getenv("KIRIN_PLAYER_SETTINGS"); extra != "" {
		if err := json.Unmarshal([]byte(extra), &settings); err != nil {
			return fmt.Errorf("KIRIN_PLAYER_SETTINGS: %w", err)
		}
	}
	maps.Copy(settings, r.Settings)
	if isWindows(executable) {
		r.adaptToWine(settings)
	}
	text, err := json.Marshal(settings)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(stage, "mkxp.json"), text, 0o600),
		os.WriteFile(script, []byte(Script("probe.rb")+r.Script), 0o600))
}

// rubyLoadPath finds zlib and the like. A Windows player ships them beside itself.
func rubyLoadPath(executable string) []string {
	if isWindows(executable) {
		return []string{filepath.Join(filepath.Dir(executable), "stdlib"), "."}
	}
	return systemLoadPath()
}

// systemLoadPath is for a player built on the system's Ruby. One that has its
// libraries built in needs no ruby on the path.
var systemLoadPath = sync.OnceValue(func() []string {
	out, _ := exec.Command("ruby", "--disable-gems", "-e", "puts $LOAD_PATH").Output()
	return append(strings.Fields(string(out)), ".")
})
