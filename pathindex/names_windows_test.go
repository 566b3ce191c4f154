package pathindex

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/windows"
)

func shortPath(t *testing.T, path string) string {
	var short [windows.MAX_PATH]uint16
	_, err := windows.GetShortPathName(windows.StringToUTF16Ptr(path), &short[0], uint32(len(short)))
	require.NoError(t, err)
	return windows.UTF16ToString(short[:])
}

func TestWindowsIsAskedAboutItsOtherNamesForAFile(t *testing.T) {
	x := following(t, Options{}, tree(t, "Data/Map001.rxdata"), ".")
	names := []string{"Data/Map001.rxdata.", "Data/Map001.rxdata ", "Data/Map001.rxdata. .", `Data.\Map001.rxdata`}
	if short := shortPath(t, `Data\Map001.rxdata`); short != `Data\Map001.rxdata` { // a volume may keep none
		names = append(names, short)
	}
	for _, name := range names {
		require.FileExists(t, name)
		assert.Equal(t, finding{name, Found{Unknown, InGame}}, find(x, name, Exact))
		_, kind := x.Spell(nil, "", name, 0)
		assert.Equal(t, Unknown, kind, name)
	}
	for _, name := range []string{"Data/Map002.rxdata", "./Data/../Map001.rxdata", "Data/Map 2.rxdata"} {
		assert.Zero(t, find(x, name, Exact), "the index still answers for %s", name)
	}
	assert.Zero(t, find(x, "Data/Map001.", 0), "the stock player looks for a picture in its list")
}

func TestAMountThatNamesNoDriveStartsFromTheRoot(t *testing.T) {
	rtp := tree(t, "Rtp.png")
	drive := filepath.VolumeName(rtp)
	x := following(t, Options{}, tree(t, "Patch/Patched.png"), ".", rtp[len(drive):], drive+"Patch")
	assert.Equal(t, []string{"Rtp.png", "Patched.png"}, []string{find(x, "rtp", 0).path, find(x, "patched", 0).path})
	require.NoError(t, os.Chdir("Patch"))
	assert.Equal(t, "Rtp.png", find(x, "rtp", 0).path)
}
