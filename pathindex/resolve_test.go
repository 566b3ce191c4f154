package pathindex

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"
)

// listed returns an index of host-listed mounts, which hold names that the
// test's own file system might not.
func listed(tb testing.TB, mounts ...[]string) *Index {
	tb.Helper()
	x := mounted(tb, Options{})
	for i, names := range mounts {
		entries := make([]Entry, len(names))
		for j, name := range names {
			entries[j] = Entry{Name: name, Kind: File}
		}
		require.NoError(tb, x.MountListed(fmt.Sprint(i), "", entries))
	}
	return x
}

func TestCandidatesInOrder(t *testing.T) {
	type names = []string
	nfd := norm.NFD.String
	for _, c := range []struct {
		rule      string
		game, rtp names
		ask       string
		flags     Flags
		want      names
	}{
		{rule: "case and extension", game: names{"Graphics/Hero.PNG"}, ask: "graphics/HERO", want: names{"Graphics/Hero.PNG"}},
		{rule: "whole name first", game: names{"a.png.bak", "A.png"}, ask: "a.png", want: names{"A.png", "a.png.bak"}},
		{rule: "whole name first across mounts", game: names{"a.png.bak"}, rtp: names{"a.png"}, ask: "a.png", want: names{"a.png", "a.png.bak"}},
		{rule: "the game before the RTP", game: names{"spider.png"}, rtp: names{"Spider.png"}, ask: "Spider", want: names{"spider.png", "Spider.png"}},
		{rule: "mount before format", game: names{"a.xcf"}, rtp: names{"a.png"}, ask: "a", want: names{"a.xcf", "a.png"}},
		{rule: "a path is offered once", game: names{"a.png"}, rtp: names{"a.png"}, ask: "a", want: names{"a.png"}},
		{rule: "exact spelling", game: names{"A.png", "a.jpg"}, ask: "a", want: names{"a.jpg", "A.png"}},
		{rule: "exact spelling of folders", game: names{"D/a.png", "d/a.png"}, ask: "d/a", want: names{"d/a.png", "D/a.png"}},
		{rule: "twin folders are merged", game: names{"D/a.png", "d/b.png"}, ask: "d/a", want: names{"D/a.png"}},
		{rule: "usable first", game: names{"Dungeon.txt", "Dungeon.png", "Dungeon.aaa"}, ask: "Dungeon", want: names{"Dungeon.png", "Dungeon.aaa", "Dungeon.txt"}},
		{rule: "sounds", game: names{"s.mid", "s.asd", "s.WAV", "s.ogg"}, ask: "s", want: names{"s.ogg", "s.WAV", "s.mid", "s.asd"}},
		{rule: "images, sounds, movies", game: names{"s.ogv", "s.avi", "s.ogg", "s.png"}, ask: "s", want: names{"s.png", "s.ogg", "s.ogv", "s.avi"}},
		{rule: "the looser rule last", game: names{"23.93.png", "23.1.2.png", "234.png"}, rtp: names{"23.png"}, ask: "23", want: names{"23.png", "23.1.2.png", "23.93.png"}},
		{rule: "dots in the name", game: names{"23.93.png", "23.93.a.png", "23.9.png", "23.png"}, ask: "23.93", want: names{"23.93.png", "23.93.a.png"}},
		{rule: "Exact supplies nothing", game: names{"a.png", "A"}, ask: "a", flags: Exact, want: names{"A"}},
		{rule: "plain finds itself", game: names{"Route 1.mid", "Routé 1.mid"}, ask: "route 1", want: names{"Route 1.mid", "Routé 1.mid"}},
		{rule: "accented finds itself", game: names{"Route 1.mid"}, rtp: names{"Routé 1.mid"}, ask: "ROUTÉ 1", want: names{"Routé 1.mid", "Route 1.mid"}},
		{rule: "accents after the looser rule", game: names{"é.png", "e.1.png"}, ask: "e", want: names{"e.1.png", "é.png"}},
		{rule: "accents in folders", game: names{"Pokémon/Łódź.png"}, ask: "pokemon/lodz", want: names{"Pokémon/Łódź.png"}},
		{rule: "kana keep their marks", game: names{"か.png", nfd("ぱ.png")}, ask: "が"},
		{rule: "kana gain none", game: names{nfd("が.png"), "が.jpg"}, ask: "か"},
		{rule: "Cyrillic keeps its marks", game: names{"и.png"}, ask: "й"},
		{rule: "stored as NFD", game: names{nfd("ダンジョン/ボス.png")}, ask: "ダンジョン/ボス", want: names{nfd("ダンジョン/ボス.png")}},
		{rule: "stored as NFC", game: names{"ダンジョン/한글.png"}, ask: nfd("ダンジョン/한글"), want: names{"ダンジョン/한글.png"}},
		{rule: "form is closer than case", game: names{"É.png", "é.png"}, ask: nfd("é"), want: names{"é.png", "É.png"}},
		{rule: "Unicode case", game: names{"ΟΔΌΣ Straße Ａ.png"}, ask: "οδός STRASSE ａ", want: names{"ΟΔΌΣ Straße Ａ.png"}},
		{rule: "separators and dots", game: names{"a/b.png"}, ask: `.\c/..//A\b`, want: names{"a/b.png"}},
		{rule: "never out of the mounts", game: names{"a/b.png"}, ask: "a/../../a/b"},
		{rule: "spaces count", game: names{"a .png", " a.png", "a.png"}, ask: "a ", want: names{"a .png"}},
		{rule: "a folder is no file", game: names{"a/b.png", "a.d/c.png"}, ask: "a"},
		{rule: "an empty name", game: names{".png", "a.png", "a/.png"}, ask: "", want: names{".png"}},
		{rule: "an empty whole name", game: names{".png"}, ask: "", flags: Exact},
		{rule: "Shift JIS that ends in a backslash", game: names{"G/\x95/.png"}, ask: "g/\x95\\", want: names{"G/\x95/.png"}},
		{rule: "not UTF-8", game: names{"\x83\x41.1.png", "\x83\x61.png", "\x84\x41.png"}, ask: "\x83\x41", want: names{"\x83\x41.1.png", "\x83\x61.png"}},
		{rule: "half a character is no letter", game: names{"\x83\x61.dat"}, ask: "\x83\x41.dat", flags: Exact},
		{rule: "Windows-1252", game: names{"H\xe9ros.png"}, ask: "h\xe9ros", want: names{"H\xe9ros.png"}},
		{rule: "Windows-1252 in capitals", game: names{"H\xe9ros.png"}, ask: "H\xe9ROS", want: names{"H\xe9ros.png"}},
		{rule: "too long", game: names{"a.png"}, ask: strings.Repeat("./", MaxPathLength/2) + "a"},
	} {
		t.Run(c.rule, func(t *testing.T) {
			for range 2 { // the order of a listing must not matter
				x := listed(t, c.game, c.rtp)
				assert.Equal(t, c.want, x.Candidates(c.ask, c.flags))
				for nth, want := range append(c.want, "") {
					path, _, ok := x.Resolve([]byte(">"), c.ask, c.flags, nth)
					assert.Equal(t, ">"+want, string(path))
					assert.Equal(t, want != "", ok)
				}
				slices.Reverse(c.game)
			}
		})
	}
}

func TestExistsAndListIgnoreCase(t *testing.T) {
	inBothModes(t, func(t *testing.T, options Options) {
		x := loaded(t, options, tree(t, "Data/tilesets.rxdata", "Data/spider.png"), tree(t, "data/Spider.png", "data/Zed/"))
		assert.Equal(t, "Data/tilesets.rxdata", resolve(x, "data/Tilesets.rxdata", Exact))
		for name, want := range map[string]Kind{
			"DATA/TILESETS.RXDATA": File, "Data/tilesets": Missing, "Data/tilesets.rxdata/": Missing,
			"data": Dir, "Data/zed/": Dir, "": Dir, "Data/..": Dir, "..": Missing,
		} {
			assert.Equal(t, want, x.Exists(name), name)
		}
		assert.Equal(t, []string{"Data"}, list(x, ""))
		assert.Equal(t, []string{"Zed", "spider.png", "tilesets.rxdata"}, list(x, "data/"))
		_, ok := x.List("Data/spider.png")
		assert.False(t, ok)
	})
}

func TestListKeepsTwinsAndAccentsApart(t *testing.T) {
	x := listed(t, []string{"e/a", "e/A", "E/a", "E/b", "é/c"}, []string{"e/B", "e/á"})
	assert.Equal(t, []string{"A", "a", "b", "á"}, list(x, "e"))
	assert.Equal(t, []string{"c"}, list(x, "É"))
}

func TestAHitAllocatesNothing(t *testing.T) {
	game := tree(t, "Graphics/Pokémon/ボス.png", "Graphics/Pictures/Title.png", "Graphics/Pictures/Title.xcf")
	x := loaded(t, Options{}, tree(t, "Graphics/Pictures/Other.png"), game)
	for _, name := range []string{"Graphics/Pictures/Title", `graphics\pictures\TITLE.PNG`, norm.NFD.String("Graphics/POKÉMON/ボス")} {
		assert.Zero(t, testing.AllocsPerRun(100, func() {
			var room [256]byte
			if _, _, ok := x.Resolve(room[:0], name, 0, 0); !ok {
				t.Error("no hit for", name)
			}
		}), name)
	}
}
