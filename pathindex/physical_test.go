package pathindex

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"kirin/internal/dev/testtree"
)

type located struct {
	ask, path string
	kind      Kind
}

func checkLocate(t *testing.T, x *Index, mount string, cases []located) {
	t.Helper()
	for _, want := range cases {
		if runtime.GOOS == "windows" && want.kind == Missing {
			want.kind = Unknown
		}
		path, kind := x.Locate([]byte(">"), mount, want.ask)
		assert.Equal(t, want, located{want.ask, strings.TrimPrefix(string(path), ">"), kind})
	}
}

// needTwins skips a test on a file system that ignores case.
func needTwins(t *testing.T) {
	t.Helper()
	if _, err := os.Stat(tree(t, "a") + "/A"); err == nil {
		t.Skip("this file system ignores case")
	}
}

func TestLocate(t *testing.T) {
	inBothModes(t, func(t *testing.T, options Options) {
		game := tree(t, "Graphics/Pictures/Title.png", "Data/Routé.dat", "Straße.txt")
		x := loaded(t, options, game, tree(t, "Graphics/rtp.png"))
		checkLocate(t, x, game, []located{
			{"graphics/PICTURES/title.PNG", "Graphics/Pictures/Title.png", File},
			{"./graphics//pictures/", "./Graphics//Pictures/", Dir},
			{".", ".", Dir},
			{"Graphics/Pictures/Title.png", "Graphics/Pictures/Title.png", File},
			{"Graphics/Pictures/Title.png/a", "Graphics/Pictures/Title.png/a", Missing},
			{"Graphics/Pictures/", "Graphics/Pictures/", Dir},
			{"Graphics/../Data", "Graphics/../Data", Dir},
			{"graphics/../data/.", "Graphics/../Data/.", Dir},
			{norm.NFD.String("data/ROUTÉ.dat"), "Data/Routé.dat", File},
			{"graphics/New/Save.png", "Graphics/New/Save.png", Missing},
			{"graphics/pictures/title", "Graphics/Pictures/title", Missing},
			{"graphics/pictures/title.png/", "Graphics/Pictures/Title.png/", Missing},
			{"absent/../Data", "absent/../Data", Missing},
			{"graphics/rtp.png", "Graphics/rtp.png", Missing},
			{"data/Route.dat", "Data/Route.dat", Missing},
			{"Strasse.txt", "Strasse.txt", Missing},
			{"data/../../x", "Data/../../x", Unknown},
			{"/Data", "/Data", Unknown},
			{"", "", Unknown},
		})
		checkLocate(t, x, "not mounted", []located{{"data", "data", Unknown}})

		testtree.Write(t, game, "Graphics/Pictures/Shot.png")
		entries, kind := x.ListFolder(game, "graphics/pictures")
		assert.Equal(t, Dir, kind)
		assert.Equal(t, []string{"Shot.png", "Title.png"}, namesOf(entries))
		require.NoError(t, os.Remove(game+"/Graphics/Pictures/Title.png"))
		checkLocate(t, x, game, []located{{"Graphics/Pictures/title.png", "Graphics/Pictures/title.png", Missing}})
		_, kind = x.ListFolder(game, "straße.txt")
		assert.Equal(t, File, kind)
	})
}

func TestWhereCaseIsIgnoredTheSystemSaysWhatIsOneFile(t *testing.T) {
	game := tree(t, "Žofia", "Straße")
	x := loaded(t, Options{}, game)
	x.all[0].ignoresCase.Store(true)
	checkLocate(t, x, game, []located{{"žofia", "žofia", Unknown}, {"STRASSE", "STRASSE", Unknown}, {"Zofia", "Zofia", Missing}})
}

func TestLocateAmongTwins(t *testing.T) {
	needTwins(t)
	names := []string{"Dir/a", "Dir/A", "dir/b", "dir/Sub/"}
	for depth := range 40 {
		names = append(names, strings.Repeat("t/", depth)+"T/")
	}
	game := tree(t, names...)
	checkLocate(t, loaded(t, Options{}, game), game, []located{
		{"Dir/a", "Dir/a", File},
		{"Dir/A", "Dir/A", File},
		{"dir/B", "dir/b", File},
		{"dir/a", "dir/a", Missing},
		{"DIR/B", "DIR/B", Missing},
		{"Dir/new", "Dir/new", Missing},
		{"Dir/sub/new", "Dir/sub/new", Missing},
		{"dir/sub/new", "dir/Sub/new", Missing},
		{strings.Repeat("t/", 39) + "T/new", strings.Repeat("t/", 39) + "T/new", Missing},
	})
}
