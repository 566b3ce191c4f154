package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

const barWidth = 30

// A progressBar draws on a terminal, and nowhere else. It is written here because
// the libraries for it would add to the start of every command.
type progressBar struct {
	terminal io.Writer // nil for a pipe or a file
	line     string
}

func newProgressBar(w io.Writer) *progressBar {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &progressBar{terminal: w}
	}
	return &progressBar{}
}

func (b *progressBar) show(done, total int) {
	if b.terminal == nil {
		return
	}
	line := fmt.Sprintf("Optimizing [%-*s] %3d%%", barWidth, strings.Repeat("#", barWidth*done/total), 100*done/total)
	if line != b.line {
		b.line = line
		fmt.Fprint(b.terminal, "\r", line)
	}
}

func (b *progressBar) erase() {
	if b.line != "" {
		fmt.Fprintf(b.terminal, "\r%*s\r", len(b.line), "")
	}
}
