package engine

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/titanous/json5"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kirin/internal/anycase"
)

const (
	playerConfigName = "mkxp.json"
	maxConfigSize    = 1 << 20
)

var errNotUTF8 = errors.New("its mounts cannot be read, since it is in another encoding; save the file as UTF-8")

// playerConfig is what mkxp.json says about mounts.
type playerConfig struct {
	gameFolder, execName string
	patches, rtps        []string
	allowSymlinks        bool
	rgssVersion          float64 // 0 to go by the game's ini file
}

// readPlayerConfig returns the player's defaults along with any error. Like the
// player, it passes over a setting of the wrong type.
func readPlayerConfig(dir string) (playerConfig, error) {
	config := playerConfig{execName: "Game", allowSymlinks: true}
	name := filepath.Join(dir, playerConfigName)
	text, err := readText(name)
	if errors.Is(err, fs.ErrNotExist) {
		return config, nil
	} else if err != nil {
		return config, err
	}
	var settings map[string]any
	// The player guesses the encoding of a file that is not UTF-8. No guess is needed
	// where only a title or a comment is in it.
	isUTF8 := utf8.Valid(text)
	if err := json5.Unmarshal(text, &settings); err != nil && !isUTF8 {
		return config, fmt.Errorf("%s: %w", name, errNotUTF8)
	} else if err != nil {
		if syntax := (*json5.SyntaxError)(nil); errors.As(err, &syntax) {
			name += fmt.Sprint(":", 1+bytes.Count(text[:min(syntax.Offset, int64(len(text)))], []byte("\n")))
		}
		return config, fmt.Errorf("%s: %w", name, err)
	}
	take(&config.gameFolder, settings["gameFolder"])
	take(&config.execName, settings["execName"])
	take(&config.allowSymlinks, settings["allowSymlinks"])
	take(&config.rgssVersion, settings["rgssVersion"])
	config.patches, config.rtps = stringsIn(settings["patches"]), stringsIn(settings["RTP"])
	paths := strings.Join(slices.Concat(config.patches, config.rtps, []string{config.gameFolder, config.execName}), "")
	if !isUTF8 && strings.ContainsFunc(paths, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return config, fmt.Errorf("%s: %w", name, errNotUTF8)
	}
	return config, nil
}

func take[T any](setting *T, value any) {
	if typed, ok := value.(T); ok {
		*setting = typed
	}
}

// stringsIn takes one string for a list of one, as the player does.
func stringsIn(value any) (texts []string) {
	if text, ok := value.(string); ok {
		return []string{text}
	}
	list, _ := value.([]any)
	for _, element := range list {
		if text, ok := element.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// readText reads a file of settings as UTF-8, or as its byte order mark says.
func readText(name string) ([]byte, error) {
	if info, err := os.Stat(name); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() || info.Size() > maxConfigSize {
		return nil, fmt.Errorf("%s: not a file of at most %d MiB", name, maxConfigSize>>20)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
}

// archive returns the game's archive, whose extension goes by its RGSS version.
func (c playerConfig) archive(dir string) (string, bool) {
	version := c.rgssVersion
	if version < 1 {
		_, settings := c.readINI(dir) // without it, the player takes the game for XP
		switch path.Ext(settings["scripts"]) {
		case ".rvdata":
			version = 2
		case ".rvdata2":
			version = 3
		}
	}
	extension := ".rgssad"
	if version >= 3 {
		extension = ".rgss3a"
	} else if version >= 2 {
		extension = ".rgss2a"
	}
	return anycase.Join(dir, c.execName+extension)
}

// wantedRTP returns what to tell of a game for which no RTP is mounted, if its ini file names one.
func (c playerConfig) wantedRTP(dir string) *Finding {
	name, settings := c.readINI(dir)
	for _, key := range []string{"RTP1", "RTP2", "RTP3"} {
		if rtp := settings[strings.ToLower(key)]; rtp != "" {
			return &Finding{
				File:   name,
				Cause:  `names the RTP "` + rtp + `", which nothing mounts, so the game cannot load any file from it`,
				Remedy: "add its folder to RTP in " + playerConfigName + ", or clear " + key + " if the game needs none of its files",
			}
		}
	}
	return nil
}

// readINI returns the name of the game's ini file, and its Game section with the keys in
// lower case. The player's dialect has no quotes, escapes or trailing comments.
func (c playerConfig) readINI(dir string) (name string, settings map[string]string) {
	name, _ = anycase.Join(dir, c.execName+".ini")
	text, _ := readText(name)
	settings, inGame := map[string]string{}, false
	for line := range strings.Lines(string(text)) {
		key, value, _ := strings.Cut(line, "=")
		if key = strings.ToLower(strings.TrimSpace(key)); strings.HasPrefix(key, "[") {
			inGame = key == "[game]"
		} else if inGame {
			settings[key] = strings.TrimSpace(value)
		}
	}
	return filepath.Base(name), settings
}
