package main

const (
	stock = "stock"
	// astcSample has the images with the least and the greatest lead, in time and in quality.
	astcSample = `astc/Encode/(art/.+|god/Gigantopolis.png|infinite-fusion/Indoor.PNG|world-journey/(?:G室内|对战地区).png)`
)

var tables = []table{
	{"The index", []row{
		{`pathindex/Start/(\d+)/scan`, "First scan, $1 files", "best-ms", stock, "stock-ms"},
		{`pathindex/Start/(\d+)/warm`, "Warm start, $1 files", "best-ms", stock, "stock-ms"},
		{`pathindex/APKStart`, "Warm start, 15000 files in an APK", "best-ms", stock, "stock-ms"},
		{`pathindex/Start/(\d+)/warm`, "Memory, $1 files", "MiB", stock, "stock-MiB"},
		{`pathindex/Start/(\d+)/process`, "The whole of `kirin resolve`, $1 files", "best-ms", "stock's cache building", "stock-ms"},
		{`files/WholeStart/(.+)`, "$1: the player's whole start, to a new game", "start-ms", stock, "stock-start-ms"},
	}},
	{"Names from C", []row{
		{`capi/WarmStart/(\d+)`, "Warm start in a new process, $1 files", "start-ns", "listing alone", "walk-ns"},
		{`capi/Lookups`, "A hit in the wrong case, among 100", "hit-ns", "a bare call into Go", "bare-ns"},
		{`capi/Lookups`, "A hit on any of 50,000", "scattered-hit-ns", "among 100", "hit-ns"},
		{`capi/Lookups`, "A miss", "miss-ns", "`stat`", "stat-ns"},
		{`capi/Lookups`, "Existence", "exists-ns", "`stat`", "stat-ns"},
		{`capi/Lookups`, "Three threads' lookups, during a refresh", "beside-refresh-ns", "beside other lookups", "beside-readers-ns"},
	}},
	{"Names from Ruby", []row{
		{`files/Probes`, "`FileTest.exist?`, hit", "exist-hit-ns", stock, "x exist-hit-x-stock"},
		{`files/Probes`, "`FileTest.exist?`, miss", "exist-miss-ns", stock, "x exist-miss-x-stock"},
		{`files/Probes`, "`pbResolveBitmap`, hit", "resolve-hit-ns", stock, "x resolve-hit-x-stock"},
		{`files/Probes`, "`pbResolveBitmap`, miss", "resolve-miss-ns", stock, "x resolve-miss-x-stock"},
		{`files/ProbesInAnArchive`, "`pbResolveBitmap` in `Game.rgssad`, hit", "resolve-hit-ns", stock, "x resolve-hit-x-stock"},
		{`files/Probes`, "`File.open` and close", "open-ns", stock, "x open-x-stock"},
		{`files/Probes`, "`Dir.glob`", "glob-ns", stock, "x glob-x-stock"},
		{`files/ReloadCache`, "`System.reload_cache` after one new file", "reload-ns", stock, "x reload-x-stock"},
		{`files/Changes/(\d+)`, "Writing each of $1 files among 50,000: CPU time", "write-ns", stock, "x write-x-stock"},
		{`files/Changes/(\d+)`, "Deleting each of those $1: CPU time", "delete-ns", stock, "x delete-x-stock"},
		{`files/BitmapNew/among_(\d+)`, "`Bitmap.new` of a small image among $1", "bitmap-ns", stock, "x bitmap-x-stock"},
	}},
	{"On FUSE", []row{
		{`pathindex/FUSEStart/scan`, "First scan, 23000 files", "best-ms", stock, "stock-ms"},
		{`pathindex/FUSEStart/warm`, "Warm start, 23000 files", "best-ms", stock, "stock-ms"},
		{`files/ProbesOnFUSE`, "`FileTest.exist?`, hit", "exist-hit-ns", stock, "x exist-hit-x-stock"},
		{`files/ProbesOnFUSE`, "`FileTest.exist?`, miss", "exist-miss-ns", stock, "x exist-miss-x-stock"},
		{`files/ProbesOnFUSE`, "`FileTest.exist?`, a lone hit", "lone-hit-ns", stock, "x lone-hit-x-stock"},
		{`files/ProbesOnFUSE`, "`FileTest.exist?`, a lone miss", "lone-miss-ns", stock, "x lone-miss-x-stock"},
		{`files/ProbesOnFUSE`, "`File.directory?`, hit", "folder-hit-ns", stock, "x folder-hit-x-stock"},
		{`files/ProbesOnFUSE`, "`System.file_exist?`, hit", "mounted-hit-ns", stock, "x mounted-hit-x-stock"},
		{`files/ProbesOnFUSE`, "`System.file_exist?`, miss", "mounted-miss-ns", stock, "x mounted-miss-x-stock"},
		{`files/ProbesOnFUSE`, "`pbResolveBitmap`, hit", "resolve-hit-ns", stock, "x resolve-hit-x-stock"},
		{`files/ProbesOnFUSE`, "`pbResolveBitmap`, miss", "resolve-miss-ns", stock, "x resolve-miss-x-stock"},
		{`files/ProbesOnFUSE`, "`File.open` and close", "open-ns", stock, "x open-x-stock"},
	}},
	{"Tilesets in the player", []row{
		{`tiles/Transfer/([a-z-]+)`, "$1: tileset work in a transfer", "tileset-ms", stock, "stock-tileset-ms"},
		{`tiles/Transfer/([a-z-]+)`, "$1: the whole transfer", "transfer-ms", stock, "stock-transfer-ms"},
		{`tiles/Transfer/([a-z-]+)`, "$1: uploads in it, of all images", "uploads", stock, "stock-uploads"},
		{`tiles/Transfer/([a-z-]+)`, "$1: resident memory after it", "MiB", stock, "stock-MiB"},
		{`tiles/Transfer/god-16384`, "god: the same at a limit of 16,384", "MiB", stock, "stock-MiB"},
		{`tiles/Unoptimized`, "god, not optimized: tileset work on the first visit ever", "first-tileset-ms", stock, "stock-tileset-ms"},
		{`tiles/Unoptimized`, "The same in any later run", "tileset-ms", stock, "stock-tileset-ms"},
		{`tiles/Tilemap`, "`Tilemap`: `Bitmap.new` to the first frame, median map", "median-ms", stock, "stock-median-ms"},
		{`tiles/Tilemap`, "The same, the map with most tiles", "largest-ms", stock, "stock-largest-ms"},
		{`tiles/Tilemap`, "Resident memory there", "MiB", stock, "stock-MiB"},
	}},
	{"Other images", []row{
		{`tiles/Images/cell`, "A cell of a 960×16,512 sheet, first load ever", "first-ms", stock, "stock-ms"},
		{`tiles/Images/cell`, "The same in any later run", "ms", stock, "stock-ms"},
		{`tiles/Images/cell`, "The memory that it then takes", "MiB", stock, "stock-MiB"},
		{`tiles/Images/(medium|large|strips)`, "Loaded whole for the first time ever: $1", "first-load-ms", stock, "stock-load-ms"},
		{`tiles/Images/(medium|large|strips)`, "Loaded whole in any later run: $1", "load-ms", stock, "stock-load-ms"},
		{`tiles/Images/(medium|large|strips)`, "The same with the frame that shows it: $1", "ms", stock, "stock-ms"},
		{`tiles/Images/small`, "`Bitmap.new` of a small image, as a run's first loads", "new-ms", stock, "stock-new-ms"},
		{`tiles/Images/small-again`, "The same once their folders have been used", "new-ms", stock, "stock-new-ms"},
		{`tiles/OtherScenes/(.+)/4096`, "$1: CPU time of a battle, first run", "first-battle-ms", stock, "stock-battle-ms"},
		{`tiles/OtherScenes/(.+)/4096`, "$1: CPU time of a menu, first run", "first-menus-ms", stock, "stock-menus-ms"},
	}},
	{"Frames", []row{
		{`tiles/(?:Other)?Frames/(.+)/(\d+)`, "$1 at $2: a frame, standing", "standing-ms", stock, "stock-standing-ms"},
		{`tiles/(?:Other)?Frames/(.+)/(\d+)`, "$1 at $2: a frame, scrolling", "scrolling-ms", stock, "stock-scrolling-ms"},
		{`tiles/(?:Other)?Frames/(.+)/4096`, "$1: draw calls in a frame, standing", "standing-draws", stock, "stock-standing-draws"},
		{`tiles/Frames/(god.*)/4096`, "$1: the game's thread in `Graphics.update`", "standing-drawing-ms", stock, "stock-standing-drawing-ms"},
		{`tiles/Blits/(.+)`, "2,304 tile `blt`s in one layer, $1 the limit", "one-ms", stock, "stock-one-ms"},
		{`tiles/Blits/(.+)`, "The same in three layers, $1 the limit", "three-ms", stock, "stock-three-ms"},
		{`tiles/Ordinary`, "2,000 sprites of a small image: the game's thread", "sprites-ms", stock, "stock-sprites-ms"},
		{`tiles/Ordinary`, "4,000 `blt`s of a small image", "blits-ms", stock, "stock-blits-ms"},
		{`tiles/Ordinary`, "10,000 scattered `get_pixel`s of a tileset", "pixels-ms", stock, "stock-pixels-ms"},
	}},
	{"Tilesets from C", []row{
		{`capi/Transfer/(.+)`, "$1: open the tileset and read a map's tiles", "transfer-ns", "SDL_image", "decode-ns"},
		{`capi/Transfer/(god)`, "$1: one tile on demand", "page-in-ns", "", ""},
	}},
	{"Optimizing from the command line", []row{
		{`kirin/Optimize/(.+)`, "$1: from nothing", "first-ms", "Ruby, only reading the maps", "x ruby/first"},
		{`kirin/Optimize/(.+)`, "$1: again, with no change", "rerun-ms", "from nothing", "first-ms"},
		{`kirin/Optimize/(infinite-fusion)`, "$1: after one edited map", "edited-ms", "with no change", "rerun-ms"},
		{`kirin/Optimize/(infinite-fusion)`, "$1: peak memory", "peak-MiB", "", ""},
		{`kirin/Optimize/(infinite-fusion)`, "$1: written", "output-MiB", "", ""},
	}},
	{"ASTC", []row{
		{astcSample, "$1: CPU time", "cpu-ms", "astcenc", "astcenc-cpu-ms"},
		{astcSample, "$1: PSNR above astcenc's", "dB-over-astcenc", "", ""},
	}},
}
