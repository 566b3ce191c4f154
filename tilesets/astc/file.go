package astc

import "io"

// WriteFile writes an image's blocks in the standard .astc container.
func WriteFile(w io.Writer, blocks []byte, width, height int) error {
	if err := checkBlocks(blocks, width, height); err != nil {
		return err
	}
	header := []byte{0x13, 0xAB, 0xA1, 0x5C, BlockSide, BlockSide, 1}
	for _, size := range []int{width, height, 1} {
		header = append(header, byte(size), byte(size>>8), byte(size>>16))
	}
	if _, err := w.Write(header); err != nil {
		return err
	}
	_, err := w.Write(blocks)
	return err
}
