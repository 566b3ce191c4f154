package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"kirin/tilesets/astc"
	"kirin/tilesets/picture"
)

func astcCommand() *cobra.Command {
	var measure bool
	cmd := &cobra.Command{
		Use:     "astc IN.png OUT.astc",
		Short:   "Encode an image as ASTC 4x4, for other tools to check",
		Example: "  kirin astc Outside.png Outside.astc --quality",
		Args:    needs(2, 2),
	}
	cmd.Flags().BoolVar(&measure, "quality", false, "also decode the result, and print how close it is")
	cmd.RunE = action(func(cmd *cobra.Command, args []string) error {
		in, out := args[0], args[1]
		if sameFile(in, out) {
			return fmt.Errorf("%s is both the input and the output", in)
		}
		if isImage(out) { // as after `kirin astc *.png`
			return fmt.Errorf("%s is an image, which the output would replace", out)
		}
		m, err := picture.ReadFile(systemFiles{}, in)
		if err != nil {
			return err
		}
		width, height := m.Rect.Dx(), m.Rect.Dy()
		blocks, err := astc.Encode(cmd.Context(), m.Pix, width, height)
		if err != nil {
			return err
		}
		var file bytes.Buffer
		if err := astc.WriteFile(&file, blocks, width, height); err != nil {
			return err
		}
		if err := os.WriteFile(out, file.Bytes(), 0o666); err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Saved %s: %dx%d, %s.\n", plain(out), width, height, byteSize(int64(file.Len())))
		if !measure {
			return nil
		}
		decoded := make([]byte, len(m.Pix))
		if err := astc.Decode(decoded, blocks, width, height); err != nil {
			return err
		}
		var q astc.Quality
		q.Add(m.Pix, decoded)
		fmt.Fprintf(cmd.OutOrStdout(), "Quality: %s.\n", quality(q.PSNR(), q.WorstError()))
		return nil
	})
	return cmd
}

// systemFiles opens paths as the user typed them, so that errors name them so.
type systemFiles struct{}

func (systemFiles) Open(path string) (fs.File, error) { return os.Open(path) }

func isImage(path string) bool {
	// Reading from a pipe or a terminal would wait.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = picture.ReadHeader(file)
	return err == nil
}
