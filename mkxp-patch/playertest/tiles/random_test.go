package tiles

import (
	"cmp"
	"fmt"
	"os"
	"testing"

	"kirin/internal/dev/player"
	"kirin/tilesets"

	"github.com/stretchr/testify/require"
)

// KIRIN_SEED and KIRIN_SCENES choose other scenes, or more.
func seeds() []string {
	return []string{"SEED=" + cmp.Or(os.Getenv("KIRIN_SEED"), "1"), "SCENES=" + cmp.Or(os.Getenv("KIRIN_SCENES"), "8")}
}

func TestRandomOperations(t *testing.T) {
	for name, c := range map[string]struct {
		height   int
		settings settings
	}{
		"over the limit":  {20000, settings{"maxTextureSize": 4096}},
		"under the limit": {8210, settings{"maxTextureSize": 16384}},
		"subImageFix":     {8210, settings{"maxTextureSize": 4096, "subImageFix": true, "enableBlitting": false}},
		"smooth":          {8210, settings{"bitmapSmoothScaling": 1, "bitmapSmoothScalingDown": 1, "smoothScaling": 2}},
		"few slots":       {8210, settings{"kirinTiles": 5}},
	} {
		t.Run(name, func(t *testing.T) {
			run := player.Run{Game: demo(t, c.height, tilesets.Exact), Script: script(t, "random.rb"), Settings: c.settings}
			env := append(seeds(), fmt.Sprint("HEIGHT=", c.height))
			t.Run("served from tiles", func(t *testing.T) {
				run.Env = append([]string{"STYLES=plain columns"}, env...)
				report := both(t, run)
				require.NotEqual(t, "0", report.Notes["tiles_paged_in"])
				if name != "smooth" { // which makes any zoom a resampling
					require.Equal(t, "{}", report.Notes["fallback causes"])
				}
			})
			for name, styles := range map[string]string{"with fallbacks": "wild wild wild copy", "in the script's copy": "copy"} {
				t.Run(name, func(t *testing.T) {
					run.Env = append([]string{"STYLES=" + styles}, env...)
					require.NotEqual(t, "0", both(t, run).Notes["fallbacks"])
				})
			}
		})
	}
}

// Where the columns fit in no texture, the stock player shows nothing, and tiles are
// resampled from cutouts. One that bled would differ by far more than a filter's rounding.
func TestZoomAndFilters(t *testing.T) {
	dir := demo(t, 8192, tilesets.Exact)
	for filter, rounding := range map[int]int{0: 0, 1: 3, 2: 3, 3: 3} {
		run := player.Run{Game: dir, Script: script(t, "zoom.rb"), Settings: settings{
			"maxTextureSize": 4096, "bitmapSmoothScaling": filter, "bitmapSmoothScalingDown": filter, "smoothScaling": filter,
		}}
		stock := runIn(t, stockPlayer(t), run)
		requireSamePictures(t, stock, runIn(t, patchedPlayer(t), run))

		run.Settings["maxTextureSize"] = 1024
		patched := runIn(t, patchedPlayer(t), run)
		require.Equal(t, "0", patched.Notes["fallbacks"])
		differences, err := player.Compare(stock, patched)
		require.NoError(t, err)
		for _, d := range differences {
			require.LessOrEqual(t, d.Worst, rounding, "filter %d: %v", filter, d)
		}
	}
}
