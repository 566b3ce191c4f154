package demogame

import (
	"image"
	"math/rand/v2"
)

// The tileset is one sheet of pieces after another, each in colours of its own.
const (
	tileSize   = 32
	columns    = 8
	firstTile  = 384
	sheetRows  = 6
	sheetTiles = sheetRows * columns
)

// Where each piece lies in a sheet, in tiles.
var (
	grass      = image.Rect(0, 0, 4, 1)
	flowers    = image.Rect(4, 0, 6, 1)
	bush       = image.Rect(6, 0, 7, 1)
	rock       = image.Rect(7, 0, 8, 1)
	pond       = image.Rect(0, 1, 3, 4)
	house      = image.Rect(3, 1, 8, 4)
	oak        = image.Rect(0, 4, 2, 6)
	pine       = image.Rect(2, 4, 4, 6)
	roadAcross = image.Rect(4, 4, 5, 5)
	roadDown   = image.Rect(5, 4, 6, 5)
	crossroads = image.Rect(6, 4, 7, 5)
	sign       = image.Rect(7, 4, 8, 5)
	fence      = image.Rect(4, 5, 6, 6)
	chest      = image.Rect(6, 5, 7, 6)
	openChest  = image.Rect(7, 5, 8, 6)
)

// A theme is a sheet's materials.
type theme struct{ grass, leaves, needles, sand, water, roof, wall, wood, stone, petal, gold ramp }

func newTheme(random *rand.Rand) theme {
	pick := func(choices ...[3]int) ramp {
		c := choices[random.IntN(len(choices))]
		return newRamp(c[0]+random.IntN(21)-10, c[1]+random.IntN(21)-10, c[2]+random.IntN(21)-10)
	}
	type rgb = [3]int
	return theme{
		grass:   pick(rgb{112, 184, 96}, rgb{136, 192, 88}, rgb{96, 176, 120}, rgb{176, 184, 96}),
		leaves:  pick(rgb{72, 156, 72}, rgb{104, 168, 56}, rgb{220, 136, 56}, rgb{228, 148, 176}, rgb{200, 88, 64}),
		needles: pick(rgb{48, 128, 92}, rgb{64, 132, 124}),
		sand:    pick(rgb{220, 196, 140}, rgb{200, 168, 120}),
		water:   pick(rgb{80, 152, 216}, rgb{72, 176, 200}),
		roof:    pick(rgb{200, 80, 72}, rgb{80, 120, 196}, rgb{72, 152, 136}, rgb{148, 100, 172}, rgb{216, 144, 64}),
		wall:    pick(rgb{228, 216, 188}, rgb{208, 212, 216}, rgb{216, 180, 144}),
		wood:    pick(rgb{164, 112, 68}),
		stone:   pick(rgb{152, 152, 164}),
		petal:   pick(rgb{240, 104, 112}, rgb{232, 232, 240}, rgb{152, 136, 232}),
		gold:    pick(rgb{240, 200, 72}),
	}
}

func drawTileset(random *rand.Rand, height int) *image.NRGBA {
	canvas := image.NewNRGBA(image.Rect(0, 0, columns*tileSize, height))
	for top := 0; top < height; top += sheetRows * tileSize {
		on := func(piece image.Rectangle) brush {
			area := image.Rectangle{piece.Min.Mul(tileSize), piece.Max.Mul(tileSize)}.Add(image.Pt(0, top))
			return brush{canvas.SubImage(area).(*image.NRGBA), random}
		}
		t := newTheme(random)
		t.drawGrass(on(grass), 64)
		t.drawFlowers(on(flowers))
		drawLump(on(bush), 6, t.leaves)
		drawLump(on(rock), 5, t.stone)
		t.drawPond(on(pond))
		t.drawHouse(on(house))
		t.drawOak(on(oak))
		t.drawPine(on(pine))
		t.drawRoad(on(roadAcross), image.Rect(0, 2, 16, 14))
		t.drawRoad(on(roadDown), image.Rect(2, 0, 14, 16))
		t.drawRoad(on(crossroads), image.Rect(0, 2, 16, 14), image.Rect(2, 0, 14, 16))
		t.drawSign(on(sign))
		t.drawFence(on(fence))
		t.drawChest(on(chest), false)
		t.drawChest(on(openChest), true)
	}
	return canvas
}

func (t theme) drawGrass(b brush, width int) {
	b.fill(0, 0, width, 16, t.grass[base])
	b.sprinkle(0, 0, width, 16, width/3, func(x, y int) { b.dot(x, y, t.grass[light]) })
	b.sprinkle(1, 1, width-2, 14, width/8, func(x, y int) {
		b.dot(x-1, y-1, t.grass[dark])
		b.dot(x, y, t.grass[dark])
		b.dot(x+1, y-1, t.grass[dark])
	})
}

func (t theme) drawFlowers(b brush) {
	for i := range 5 {
		x, y := 3+6*i, 3+i%2*5+b.random.IntN(3)
		b.fill(x, y, 1, 4, t.needles[base])
		b.fill(x-1, y, 3, 1, t.petal[base])
		b.fill(x, y-1, 1, 3, t.petal[base])
		b.dot(x, y, t.gold[light])
	}
}

func drawLump(b brush, radius int, material ramp) {
	b.oval(8, 13, 7, 3, shadow)
	b.ball(8, 14-radius, radius+1, radius, material)
}

func (t theme) drawPond(b brush) {
	b.oval(24, 24, 23, 21, t.sand[dark])
	b.oval(24, 24, 22, 20, t.sand[base])
	b.oval(24, 24, 19, 17, t.water[dark])
	b.oval(24, 25, 18, 16, t.water[base])
	b.sprinkle(12, 15, 21, 21, 9, func(x, y int) { b.fill(x, y, 3, 1, t.water[light]) })
	b.sprinkle(15, 18, 18, 14, 2, func(x, y int) { b.ball(x, y, 3, 2, t.grass) })
}

func (t theme) drawHouse(b brush) {
	b.fill(8, 44, 69, 4, shadow)
	b.box(6, 22, 68, 24, t.wall)
	b.box(6, 41, 68, 5, t.stone)
	for y := 4; y < 26; y++ {
		inset := 2 + (25-y)/3
		b.fill(inset, y, 80-2*inset, 1, t.roof[outline])
		for x := inset + 1; x < 79-inset && y > 4 && y < 25; x++ {
			shade := base
			if y%4 == 0 || (x+y/4*3)%6 == 0 {
				shade = dark
			} else if y%4 == 1 {
				shade = light
			}
			b.dot(x, y, t.roof[shade])
		}
	}
	b.box(14+b.random.IntN(44), 0, 8, 11, t.stone)
	door := b.random.IntN(4)
	for i := range 4 {
		if x := 11 + 16*i; i == door {
			b.box(x, 30, 11, 16, t.wood)
			b.dot(x+8, 38, t.gold[base])
		} else {
			b.box(x, 29, 11, 9, t.water)
			b.fill(x+5, 29, 1, 9, t.wood[outline])
			b.fill(x-1, 38, 13, 1, t.wood[base])
		}
	}
}

func (t theme) drawOak(b brush) {
	b.oval(16, 28, 12, 4, shadow)
	b.box(13, 18, 6, 12, t.wood)
	b.ball(9, 16, 8, 7, t.leaves)
	b.ball(23, 16, 8, 7, t.leaves)
	b.ball(16, 11, 11, 10, t.leaves)
}

func (t theme) drawPine(b brush) {
	b.oval(16, 28, 10, 4, shadow)
	b.box(14, 22, 5, 8, t.wood)
	for tier := 2; tier >= 0; tier-- {
		for row := range 11 {
			y, half := 1+7*tier+row, 1+2*tier+row*3/4
			b.fill(16-half, y, 2*half+1, 1, t.needles[outline])
			if row > 0 && row < 10 {
				b.fill(17-half, y, 2*half-1, 1, t.needles[dark])
				b.fill(17-half, y, half+b.random.IntN(half), 1, t.needles[base])
				b.fill(17-half, y, half/2, 1, t.needles[light])
			}
		}
	}
}

func (t theme) drawRoad(b brush, lanes ...image.Rectangle) {
	t.drawGrass(b, 16)
	for _, lane := range lanes {
		b.fill(lane.Min.X-1, lane.Min.Y-1, lane.Dx()+2, lane.Dy()+2, t.sand[dark])
	}
	for _, lane := range lanes {
		b.fill(lane.Min.X, lane.Min.Y, lane.Dx(), lane.Dy(), t.sand[base])
	}
	b.sprinkle(3, 3, 9, 10, 5, func(x, y int) { b.fill(x, y, 2, 1, t.sand[light]) })
}

func (t theme) drawSign(b brush) {
	b.oval(8, 14, 5, 2, shadow)
	b.box(6, 8, 4, 7, t.wood)
	b.box(1, 1, 14, 9, t.wood)
	b.fill(4, 4, 8, 1, t.wood[outline])
	b.fill(4, 6, 5, 1, t.wood[outline])
}

func (t theme) drawFence(b brush) {
	b.fill(1, 13, 31, 2, shadow)
	b.box(0, 6, 32, 4, t.wood)
	for x := 2; x < 32; x += 8 {
		b.box(x, 3, 4, 11, t.wall)
	}
}

func (t theme) drawChest(b brush, open bool) {
	b.oval(8, 14, 8, 2, shadow)
	b.box(1, 7, 14, 8, t.wood)
	if open {
		b.box(1, 0, 14, 6, t.roof)
		b.box(1, 5, 14, 4, t.gold)
	} else {
		b.box(1, 3, 14, 6, t.roof)
		b.box(6, 6, 4, 5, t.gold)
	}
}
