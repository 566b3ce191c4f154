package pathindex

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/envelope"
	"kirin/pathindex/internal/disk"
	"kirin/pathindex/internal/table"
)

// folderMount returns an unread mount of a folder that need not exist.
func folderMount(x *Index, location string) *mount {
	m := &mount{MountInfo: MountInfo{Path: location}, index: x, absolute: location}
	m.root = newNode(m, nil, "", table.Folder)
	m.top = m.root
	return m
}

// The worked example of docs/formats/path-index.md.
func TestTheBytesOfAnIndexFile(t *testing.T) {
	m := folderMount(New(Options{}), "/g")
	names, err := buildTable(func(b *table.Builder) error {
		b.Add("A.1.png", table.File)
		b.Add("Data", table.Folder)
		return nil
	})
	require.NoError(t, err)
	m.root.replace(nothing, &listing{
		Table: names, kind: Dir, settled: true,
		stamp:    disk.Stamp{Modified: 1, Changed: 2, ID: 3, Size: 4},
		measures: measures{stored: appendMeasure(appendMeasure(nil, -1, time.Time{}), 5, time.Unix(0, 6))},
	})

	want := "" +
		"MKXPPC04kirn" + "\x01\x00\x00\x00" + // version
		"\x9a\x00\x00\x00\x00\x00\x00\x00" + // length of the body
		"\xa0\x0c\xfd\xde\x48\x23\x7b\x02" + // its XXH64
		"\x09\x00\x00\x00" + "folder:/g" +
		"\x89\x00\x00\x00" + // length of the tree
		"\x02" + // settled
		"\x01\x00\x00\x00\x00\x00\x00\x00" + "\x02\x00\x00\x00\x00\x00\x00\x00" + // modified, changed
		"\x03\x00\x00\x00\x00\x00\x00\x00" + "\x04\x00\x00\x00\x00\x00\x00\x00" + // id, size
		"\x3f\x00\x00\x00" + // length of the table
		"\x02\x00\x00\x00" + "\x01\x00\x00\x00" + "\x04\x00\x00\x00" + "\x0b\x00\x00\x00" + // entries, branches, keys, name bytes
		"\x04\x00\x00\x40" + "\x0b\x00\x00\x00" + // a folder that ends at 4, a file that ends at 11
		"\x00\x00\x00\x00" + "\x02\x00\x00\x00" + "\x04\x00\x00\x00" + // buckets
		"\x01\x00\x00\x43" + "\x01\x00\x40\x43" + // keys "a.1.png" and "a.1"
		"\x00\x00\x00\x7b" + "\x01\x00\x80\x5f" + // keys "data" and "a"
		"DataA.1.png" +
		"\x20\x00\x00\x00" + // length of the measures
		"\xff\xff\xff\xff\xff\xff\xff\xff" + "\x00\x00\x00\x00\x00\x00\x00\x00" +
		"\x05\x00\x00\x00\x00\x00\x00\x00" + "\x06\x00\x00\x00\x00\x00\x00\x00" +
		"\x00" // Data is unread
	assert.Equal(t, []byte(want), encodeFile([]*mount{m}))
}

// restoredFrom returns an index of the mounts in the golden file, as file has
// them. It believes every listing, and so never looks at the disk.
func restoredFrom(file []byte) (*Index, error) {
	x := New(Options{AllowSymlinks: true})
	trees, err := decodeFile(file)
	if err != nil {
		return nil, err
	}
	for _, location := range []string{"/game", "/rtp"} {
		m := folderMount(x, location)
		if err := m.root.decodeTree(trees[m.identity()]); err != nil {
			return nil, err
		}
		m.root.visit(func(n *node, _ *listing) {
			n.onDisk = false
			n.unchecked.Store(false)
		})
		x.all = append(x.all, m)
	}
	x.publish()
	return x, nil
}

// golden returns a file that the first release wrote. It must never be regenerated.
func golden(tb testing.TB) []byte {
	tb.Helper()
	file, err := os.ReadFile("testdata/version1.idx")
	require.NoError(tb, err)
	return file
}

var goldenAnswers = map[string]string{
	"graphics/pictures/title":         "Graphics/Pictures/Title.png",
	"Graphics/Battlers/23":            "Graphics/Battlers/23.93.png",
	"audio/bgm/route 1":               "Audio/BGM/Routé 1.mid",
	"audio/bgm/ダンジョン":                 "Audio/BGM/ダンジョン.ogg",
	"\x83\x41":                        "\x83\x41.txt",
	"graphics/characters/001-fighter": "Graphics/Characters/001-Fighter.png",
	"graphics/pictures/absent":        "",
}

func TestTheGoldenFileOpens(t *testing.T) {
	x, err := restoredFrom(golden(t))
	require.NoError(t, err)
	for name, want := range goldenAnswers {
		assert.Equal(t, want, resolve(x, name, 0))
	}
	assert.EqualValues(t, len("Graphics/Pictures/Title.png"), x.Stat("Graphics/Pictures/Title.png").Size)
	assert.Equal(t, golden(t), encodeFile(x.all))
}

func TestEveryTruncationAndFlipIsRefused(t *testing.T) {
	good := golden(t)
	for i := range good {
		_, err := decodeFile(good[:i])
		require.Error(t, err, "cut to %d bytes", i)
		for bit := range 8 {
			bad := slices.Clone(good)
			bad[i] ^= 1 << bit
			_, err := decodeFile(bad)
			require.Error(t, err, "bit %d of byte %d", bit, i)
		}
	}
	_, err := decodeFile(append(good, 0))
	require.ErrorIs(t, err, envelope.ErrLength)
}

// checkForged puts a right checksum on any body. The index must refuse it, or
// else answer without a fault and with paths that stay inside the mounts.
func checkForged(t *testing.T, body []byte) {
	file := append(make([]byte, envelope.Size), body...)
	fileFormat.Seal(file)
	x, err := restoredFrom(file)
	if err != nil {
		return
	}
	names := slices.Concat(slices.Collect(maps.Keys(goldenAnswers)), slices.Collect(maps.Keys(held(x))))
	for _, name := range names[:min(len(names), 64)] {
		x.List(name)
		x.Stat(name)
		x.Locate(nil, "/game", name)
		for _, path := range append(x.Candidates(name, 0), name) {
			for step := range strings.SplitSeq(path, "/") {
				require.True(t, table.ValidName(step), "%q", path)
			}
		}
	}
}

func TestForgedFlipsAreHarmless(t *testing.T) {
	good := golden(t)[envelope.Size:]
	for i := range good {
		bad := slices.Clone(good)
		bad[i] ^= 1 << (i % 8)
		checkForged(t, bad)
	}
}

func TestAForgedNameCannotLeaveItsMount(t *testing.T) {
	for name, forged := range map[string]string{"Up": "..", "Title.png": "../../etc"} {
		file := []byte(strings.Replace(string(golden(t)), name, forged, 1))
		fileFormat.Seal(file)
		_, err := restoredFrom(file)
		require.ErrorIs(t, err, table.ErrMalformed, forged)
	}
}

func FuzzIndexFile(f *testing.F) {
	f.Add(golden(f)[envelope.Size:])
	f.Fuzz(checkForged)
}
