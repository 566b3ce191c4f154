package engine

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"kirin/internal/dev/testarchive"
)

// folderWith makes a folder of files with the given texts.
func folderWith(tb testing.TB, texts map[string]string) string {
	tb.Helper()
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := tb.TempDir()
	require.NoError(tb, os.CopyFS(dir, files))
	return dir
}

func mustOpenFolder(tb testing.TB, o FolderOptions) *Game {
	tb.Helper()
	g, err := OpenFolder(o)
	require.NoError(tb, err)
	tb.Cleanup(func() { g.Close() })
	return g
}

func mountedPaths(tb testing.TB, g *Game, root string) (paths []string) {
	for _, mount := range g.Index.Mounts() {
		path, err := filepath.Rel(root, mount.Path)
		require.NoError(tb, err)
		paths = append(paths, filepath.ToSlash(path))
	}
	return paths
}

func archiveText(version int) string {
	return string(testarchive.RGSSAD(version, testarchive.File{Name: "Data/Packed.rxdata", Data: []byte("packed")}))
}

func TestOpenFolderMountsAsThePlayerDoes(t *testing.T) {
	const config = "// JSON5\r\n{gameFolder: 'jeu é', \"execName\": \"Mine\", /* two */ patches: ['p1', 7, 'p2',],\r\nRTP: ['../rtp'], allowSymlinks: 'wrong type',}\r\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(config)
	require.NoError(t, err)
	for _, text := range []string{config, "\ufeff" + config, utf16} {
		root := folderWith(t, map[string]string{
			"mkxp.json": text, "jeu é/Mine.rgssad": archiveText(1), "jeu é/Game.rgssad": archiveText(1),
			"jeu é/p1/a": "", "jeu é/p2/a": "", "rtp/a": "", "first/a": "", "last/a": "",
		})
		g := mustOpenFolder(t, FolderOptions{Options: Options{Dir: root},
			Patches: []string{filepath.Join(root, "first")}, RTPs: []string{filepath.Join(root, "last")}})
		assert.Equal(t, []string{"first", "jeu é/p1", "jeu é/p2", "jeu é/Mine.rgssad", "jeu é", "rtp", "last"}, mountedPaths(t, g, root))
		assert.Equal(t, filepath.Join(root, "jeu é"), g.Dir)
	}
}

func TestOpenFolderChoosesTheArchive(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"Readme.txt", "", "game.RGSSAD"},
		{"Game.ini", "[Game]\r\nScripts=Data\\Scripts.rxdata\r\n[Other]\r\nScripts=a.rvdata\r\n", "game.RGSSAD"},
		{"game.ini", "[game]\nTitle=\x91\x90\n scripts = Data\\Scripts.rvdata \n", "Game.rgss2a"},
		{"Game.ini", "[Game]\r\nScripts=Data\\Scripts.rvdata2", "Game.rgss3a"},
		{"mkxp.json", `{"rgssVersion": 3}`, "Game.rgss3a"},
	} {
		root := folderWith(t, map[string]string{
			c.file: c.text, "game.RGSSAD": archiveText(1), "Game.rgss2a": archiveText(2), "Game.rgss3a": archiveText(3),
		})
		g := mustOpenFolder(t, FolderOptions{Options: Options{Dir: root}})
		assert.True(t, strings.EqualFold(c.want, mountedPaths(t, g, root)[0]), "%q", c.text)
	}
}

func TestOpenFolderObeysAllowSymlinks(t *testing.T) {
	for config, visible := range map[string]bool{"{}": true, "{allowSymlinks: false}": false} {
		root := folderWith(t, map[string]string{"mkxp.json": config})
		if err := os.Symlink("mkxp.json", filepath.Join(root, "link")); err != nil {
			t.Skip("no symbolic links here:", err)
		}
		_, err := fs.Stat(mustOpenFolder(t, FolderOptions{Options: Options{Dir: root}}).Index.FS(), "link")
		assert.Equal(t, visible, err == nil, config)
	}
}

func TestOpenFolderWarnsOfWhatItGoesWithout(t *testing.T) {
	for config, want := range map[string]string{"{\n\n  patches: [}": "mkxp.json:3", `{"RTP": ["elsewhere"]}`: "elsewhere"} {
		var warnings []string
		root := folderWith(t, map[string]string{"mkxp.json": config})
		mustOpenFolder(t, FolderOptions{Options: Options{Dir: root, Log: func(w string) { warnings = append(warnings, w) }}})
		require.Len(t, warnings, 1)
		assert.Contains(t, warnings[0], want)
	}
}

func TestOpenFolderGuessesNoEncoding(t *testing.T) {
	for config, refused := range map[string]bool{
		"{windowTitle: 'Pok\xe9mon', patches: ['p']}":    false, // Windows-1252
		"// \x90\xdd\x92\xe8\n{patches: 'p'}":            false, // Shift JIS
		"{patches: ['p', 'mod\xe9']}":                    true,
		"{gameFolder: '\x83\x51\x81\x5b\x83\x80'}":       true,
		"{windowTitle: '\x95\x5c', patches: ['p']}":      true, // the title's last byte is a backslash
		"{windowTitle: 'é', RTP: ['p', '\x83\x5c\x83']}": true,
	} {
		root := folderWith(t, map[string]string{"mkxp.json": config, "p/a": ""})
		if refused {
			_, err := OpenFolder(FolderOptions{Options: Options{Dir: root}})
			assert.ErrorContains(t, err, "mkxp.json: its mounts cannot be read, since it is in another encoding; save the file as UTF-8")
		} else {
			assert.Equal(t, []string{"p", "."}, mountedPaths(t, mustOpenFolder(t, FolderOptions{Options: Options{Dir: root}}), root))
		}
	}
}

func TestOpenFolderErrorsNameTheCause(t *testing.T) {
	root := folderWith(t, map[string]string{
		"Game.exe": "", "moved/mkxp.json": "{gameFolder: 'gone'}", "odd/Game.rgssad": "not an archive",
	})
	in := func(name string) Options { return Options{Dir: filepath.Join(root, name)} }
	for want, o := range map[string]FolderOptions{
		"absent":                 {Options: in("absent")},
		"Game.exe: not a folder": {Options: in("Game.exe")},
		"gameFolder":             {Options: in("moved")},
		"Game.rgssad":            {Options: in("odd")},
		"no-such-patch":          {Options: in("."), Patches: []string{"no-such-patch"}},
	} {
		_, err := OpenFolder(o)
		assert.ErrorContains(t, err, want)
	}
}
