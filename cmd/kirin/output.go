package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"kirin/engine"

	"github.com/spf13/cobra"
)

// A resultWriter remembers a failed write, so that lost results fail the command.
type resultWriter struct {
	io.Writer
	err error
}

func (w *resultWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if err != nil {
		w.err = err
	}
	return n, err
}

func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// plain escapes what a terminal would obey or garble in text from a game.
func plain(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsControl(r) || r == utf8.RuneError {
			out.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		} else {
			out.WriteRune(r)
		}
		text = text[size:]
	}
	return out.String()
}

func printProblems(w io.Writer, prefix string, problems []engine.Problem) {
	for _, p := range problems {
		fmt.Fprintf(w, "%s%s: %s\n", prefix, plain(p.File), plain(p.Reason))
	}
}

func byteSize(n int64) string {
	if n < 1<<20 {
		return fmt.Sprintf("%d KiB", (n+1023)>>10)
	}
	return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20))
}

// count returns "1 map" or "2 maps".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// quality describes a lossy encoding. A PSNR of zero stands for no loss.
func quality(psnr float64, worstError int) string {
	if psnr == 0 || worstError == 0 {
		return "no visible pixel changed"
	}
	return fmt.Sprintf("PSNR %.2f dB, worst error %d of 255", psnr, worstError)
}
