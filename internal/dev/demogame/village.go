package demogame

import (
	"image"
	"math/rand/v2"
	"slices"

	"kirin/internal/dev/demogame/rxdata"
)

const (
	mapWidth  = 30
	mapHeight = 20
)

type village struct {
	random *rand.Rand
	cells  [3][mapHeight][mapWidth]int16
	taken  []image.Rectangle
}

// tileID returns the id of a sheet's tile.
func tileID(sheet int, at image.Point) int {
	return firstTile + sheet*sheetTiles + at.Y*columns + at.X
}

// layOutVillage makes a map whose ground comes from one sheet, and whose houses
// and trees come from all over the tileset, as in a game that grew for years.
func layOutVillage(random *rand.Rand, tilesetID, sheets int) rxdata.Object {
	v := &village{random: random}
	home := random.IntN(sheets)
	crossing := image.Pt(10+random.IntN(10), 7+random.IntN(6))
	v.taken = append(v.taken, image.Rect(0, crossing.Y, mapWidth, crossing.Y+1), image.Rect(crossing.X, 0, crossing.X+1, mapHeight))
	for y := range mapHeight {
		for x := range mapWidth {
			ground := grass.Min.Add(image.Pt(random.IntN(grass.Dx()), 0))
			switch {
			case x == crossing.X && y == crossing.Y:
				ground = crossroads.Min
			case x == crossing.X:
				ground = roadDown.Min
			case y == crossing.Y:
				ground = roadAcross.Min
			}
			v.cells[0][y][x] = int16(tileID(home, ground))
		}
	}

	v.place(home, pond)
	for range 3 {
		v.place(random.IntN(sheets), house)
	}
	woods := []int{home, random.IntN(sheets), random.IntN(sheets)}
	for range 14 {
		for _, piece := range []image.Rectangle{oak, pine, flowers, bush, rock, fence} {
			if random.IntN(3) > 0 {
				v.place(woods[random.IntN(len(woods))], piece)
			}
		}
	}

	// The events show tiles that no layer has: on a later page, and as a block.
	far := random.IntN(sheets)
	events := []any{
		rxdata.Event(1, "Sign", crossing.X+1, crossing.Y, tileID(home, sign.Min)),
		rxdata.Event(2, "Chest", crossing.X, 2, tileID(far, chest.Min), tileID(far, openChest.Min)),
		rxdata.Event(3, "Old oak size(2,2)", 0, crossing.Y, tileID(far, oak.Min.Add(image.Pt(0, 1)))),
	}
	var cells []int16
	for _, layer := range v.cells {
		for _, row := range layer {
			cells = append(cells, row[:]...)
		}
	}
	return rxdata.Map(tilesetID, mapWidth, mapHeight, cells, events...)
}

// place puts a piece of a sheet on the second layer, if it finds room.
func (v *village) place(sheet int, piece image.Rectangle) {
	for range 20 {
		corner := image.Pt(v.random.IntN(mapWidth-piece.Dx()+1), v.random.IntN(mapHeight-piece.Dy()+1))
		spot := image.Rectangle{corner, corner.Add(piece.Size())}
		if slices.ContainsFunc(v.taken, spot.Overlaps) {
			continue
		}
		v.taken = append(v.taken, spot)
		for y := range piece.Dy() {
			for x := range piece.Dx() {
				v.cells[1][corner.Y+y][corner.X+x] = int16(tileID(sheet, piece.Min.Add(image.Pt(x, y))))
			}
		}
		return
	}
}
