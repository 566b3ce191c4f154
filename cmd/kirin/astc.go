package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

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
		m, err := picture.ReadFile(os.DirFS(filepath.Dir(in)), filepath.Base(in))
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

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
