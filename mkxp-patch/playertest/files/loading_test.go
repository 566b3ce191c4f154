package files

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/goregular"

	"kirin/internal/dev/player"
	"kirin/internal/dev/testarchive"
)

// undecoded is in the player's log when no candidate for a sound could be read.
const undecoded = "Unable to decode"

// wave returns two seconds of silence.
func wave() []byte {
	const rate, size = 22050, 22050 * 2 * 2
	file := binary.LittleEndian.AppendUint32([]byte("RIFF"), 36+size)
	// 16 bytes follow: PCM in one channel, samples and bytes a second, 2 bytes a sample of 16 bits.
	file, _ = binary.Append(append(file, "WAVEfmt "...), binary.LittleEndian, []uint32{16, 1<<16 | 1, rate, rate * 2, 16<<16 | 2})
	return append(binary.LittleEndian.AppendUint32(append(file, "data"...), size), make([]byte, size)...)
}

func loadingRun(t *testing.T, method string, game tree) player.Run {
	return player.Run{Game: game.write(t), Script: script(t, "loading.rb", method)}
}

// agrees is bothPass for a run that changes nothing in its game.
func agrees(t *testing.T, run player.Run) *player.Report {
	t.Helper()
	return bothPass(t, func() player.Run { return run })
}

func TestSounds(t *testing.T) {
	needsPlayers(t)
	ogg := tree{"in.wav": wave()}.made(t, "oggenc", "-o", "out.ogg", "in.wav")
	report := agrees(t, loadingRun(t, "sounds(%w[audio/TOWN audio/door Audio/town.OGG])",
		tree{"Audio/Town.ogg": ogg, "Audio/Door.WAV": wave()}))
	assert.NotContains(t, report.Log, undecoded)
}

func TestMovie(t *testing.T) {
	needsPlayers(t)
	var frame bytes.Buffer
	require.NoError(t, png.Encode(&frame, image.NewRGBA(image.Rect(0, 0, 64, 48))))
	frames := tree{}
	for i := range 12 {
		frames[fmt.Sprintf("%02d.png", i)] = frame.Bytes()
	}
	movie := frames.made(t, "theora_png2theora", "-o", "out.ogv", "%02d.png")
	agrees(t, loadingRun(t, "movie", tree{"Movies/Intro.ogv": movie}))
}

func TestFont(t *testing.T) {
	needsPlayers(t)
	agrees(t, loadingRun(t, "font", tree{"fonts/Go.TTF": goregular.TTF}))
}

func TestOddNames(t *testing.T) {
	needsPlayers(t)
	want, got := playBoth(t, loadingRun(t, "odd_names", tree{"Graphics/Hero.png": picture(t, 1), "Graphics/Text.png": []byte("text")}))
	require.NotEmpty(t, want.Notes["seen"])
	assert.Equal(t, want.Notes["seen"], got.Notes["seen"])
}

func TestMountOrder(t *testing.T) {
	// The nth mount holds the first n names, so each name tells the highest that has it.
	mount := func(n int) tree {
		files := tree{}
		for _, name := range "ABCDE"[:n] {
			files["Graphics/"+string(name)+".png"] = picture(t, n)
		}
		return files
	}
	game, archive := mount(3), mount(2)
	archive["Data/N.rxdata"] = marshalled(2)
	game["Game.rgssad"] = archive.packed()
	game["Rtp.zip"] = testarchive.Zip(zip.Deflate, mount(5).members()...)
	run := loadingRun(t, "mount_order", game)
	run.Settings = settings{"patches": []string{mount(1).write(t)}, "RTP": []string{mount(4).write(t), "Rtp.zip"}}
	agrees(t, run)
}

func TestMountDuringPlay(t *testing.T) {
	extra := tree{"Graphics/Extra.png": picture(t, 2), "Graphics/Hero.png": picture(t, 3), "Data/Extra.rxdata": marshalled(9)}
	for source, contents := range map[string]func(*testing.T) []byte{
		"Mods/Extra":        nil,
		"Mods/Extra.zip":    func(*testing.T) []byte { return testarchive.Zip(zip.Deflate, extra.members()...) },
		"Mods/Extra.rgssad": func(*testing.T) []byte { return testarchive.RGSSAD(1, extra.members()...) },
		"Mods/Extra.rgss3a": func(*testing.T) []byte { return testarchive.RGSSAD(3, extra.members()...) },
		"Extra.7z":          func(t *testing.T) []byte { return extra.made(t, "7z", "a", "out.7z", "Graphics", "Data") },
	} {
		t.Run(filepath.Base(source), func(t *testing.T) {
			if strings.Contains(source, ".rgss") {
				needsPlayers(t)
			}
			run := loadingRun(t, fmt.Sprintf("mounting(%q)", source), tree{"Graphics/Hero.png": picture(t, 1)})
			if contents == nil {
				extra.writeTo(t, filepath.Join(run.Game, source))
			} else {
				tree{source: contents(t)}.writeTo(t, run.Game)
			}
			agrees(t, run)
			run.Script = script(t, "loading.rb", fmt.Sprintf("mounting_in_the_wrong_case(%q)", source))
			passes(t, run)
		})
	}
}

func TestLauncherChangesFolderAndReloads(t *testing.T) {
	agrees(t, loadingRun(t, "launcher", tree{
		"Graphics/Hero.png": picture(t, 1), "N.rxdata": marshalled(1),
		"Games/Two/Graphics/Hero.png": picture(t, 2), "Games/Two/N.rxdata": marshalled(2), "Games/Two/Only.txt": nil,
	}))
}

func startRun(t *testing.T) player.Run {
	run := loadingRun(t, "start", tree{"Graphics/Hero.png": picture(t, 1)})
	run.Home = t.TempDir()
	return run
}

func TestSecondStartRestoresTheIndex(t *testing.T) {
	run := startRun(t)
	first, second := passes(t, run).Notes, passes(t, run).Notes
	// The top folder is read at each start, before the mounts are known, to find the game's archive.
	assert.Equal(t, []string{"0", "3"}, []string{first["index_restored"], first["folders_read"]})
	assert.Equal(t, []string{"1", "1"}, []string{second["index_restored"], second["folders_read"]})
}

func TestNothingWritable(t *testing.T) {
	run := startRun(t)
	for _, folder := range []string{run.Game, filepath.Join(run.Game, "Graphics")} {
		require.NoError(t, os.Chmod(folder, 0o555))
		t.Cleanup(func() { assert.NoError(t, os.Chmod(folder, 0o755)) })
	}
	// Permissions do not stop root. A file in the cache folder's place does.
	tree{"cache": nil}.writeTo(t, run.Home)
	for range 2 {
		assert.Equal(t, "0", passes(t, run).Notes["index_restored"])
	}
	names, err := fs.Glob(os.DirFS(run.Game), "*")
	require.NoError(t, err)
	assert.Equal(t, []string{"Graphics"}, names)
}
