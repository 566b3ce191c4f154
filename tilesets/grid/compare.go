package grid

import (
	"bytes"
	"context"

	"kirin/internal/workers"
	"kirin/tilesets/kal4"
	"kirin/tilesets/picture"
)

// Decodes reports whether all of an image can be decoded.
func Decodes(ctx context.Context, image *picture.Decoder) bool {
	return forEachBatch(ctx, image, workers.Most, func(*struct{}, int, []byte) error { return nil }) == nil
}

// Compare decodes both an image and its KAL4 file, and gives ErrWrongPixels unless
// they are equal, or for a lossy file as close as was recorded.
func Compare(ctx context.Context, image *picture.Decoder, file *kal4.File, recorded Loss) error {
	var lost lossMeter
	err := forEachBatch(ctx, image, workers.Most, func(buffer *[]byte, first int, tiles []byte) error {
		decoded := sized(buffer, len(tiles))
		if err := file.Decode(decoded, first, len(tiles)/tileBytes, kal4.RGBA); err != nil {
			return err
		}
		if file.Encoding != kal4.Exact {
			lost.add(tiles, decoded)
		} else if !bytes.Equal(tiles, decoded) {
			return ErrWrongPixels
		}
		return nil
	})
	loss := lost.loss()
	// Logarithms may round another way on another processor.
	drift := int(loss.CentiPSNR) - int(recorded.CentiPSNR)
	if err == nil && (loss.WorstError != recorded.WorstError || drift < -1 || drift > 1) {
		return ErrWrongPixels
	}
	return err
}
