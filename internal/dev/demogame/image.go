package demogame

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"

	"kirin/tilesets/grid"
)

// Image returns a picture of any size: tilesets side by side, with specks that make
// every row and column unlike its neighbours.
func Image(width, height int) *image.NRGBA {
	random := rand.New(rand.NewPCG(uint64(width), uint64(height)))
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for x := 0; x < width; {
		part := drawTileset(random, height)
		part.Rect = part.Rect.Add(image.Pt(x, 0))
		grid.Copy(m, part)
		x = part.Rect.Max.X
	}
	for range width * height / 64 {
		bits := random.Uint32()
		m.SetNRGBA(random.IntN(width), random.IntN(height), color.NRGBA{uint8(bits), uint8(bits >> 8), uint8(bits >> 16), uint8(bits>>24) | 0x80})
	}
	return m
}

// PNG returns the file of a picture that has pixels.
func PNG(m image.Image) []byte {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, m); err != nil {
		panic(err)
	}
	return file.Bytes()
}
