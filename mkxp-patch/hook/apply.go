package hook

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

// marker ends each inserted line, in a comment. It is all that Strip goes by.
const marker = " kirin-hook"

func inserted(line string) bool {
	return strings.HasSuffix(strings.TrimRight(line, "\r\n"), marker)
}

// Strip returns the source as it was before Apply.
func Strip(source string) string {
	return editLines(source, func(lines []string, _ string) []string { return slices.DeleteFunc(lines, inserted) })
}

// editLines hands over lines that all have an end. A file that lacked the last
// one lacks it afterwards, whichever line is then the last.
func editLines(source string, edit func(lines []string, newline string) []string) string {
	newline := "\n"
	if first, _, _ := strings.Cut(source, "\n"); strings.HasSuffix(first, "\r") {
		newline = "\r\n"
	}
	lacked := ""
	if source != "" && !strings.HasSuffix(source, "\n") {
		lacked = newline
	}
	lines := edit(slices.Collect(strings.Lines(source+lacked)), newline)
	return strings.TrimSuffix(strings.Join(lines, ""), lacked)
}

// CommentSign returns what starts a comment in a source file or a build file.
func CommentSign(name string) string {
	if ext := path.Ext(name); ext == ".cpp" || ext == ".h" {
		return "//"
	}
	return "#"
}

// Apply returns the source with the target's hooks in it, in place of any that
// it already has. The error names each hook that has no place.
func (t Target) Apply(source string) (string, error) {
	source = Strip(source)
	c := scan(source)
	comment := " " + CommentSign(t.Path)
	var failures []error
	patched := editLines(source, func(lines []string, newline string) []string {
		out := append(slices.Clone(lines), "")
		// Each goes in front of a line and of the hooks there, so the last comes first.
		for _, h := range slices.Backward(t.Hooks) {
			places, err := h.places(lines, c)
			if err != nil {
				failures = append(failures, fmt.Errorf("%s: %w.%s", t.Path, err, h.remedy()))
			}
			for _, at := range places {
				for i, line := range slices.Backward(h.Lines) {
					if line += comment; i == 0 && h.Purpose != "" {
						line += " " + h.Purpose
					}
					out[at] = indentOf(lines[at:]) + line + marker + newline + out[at]
				}
			}
		}
		return out
	})
	return patched, errors.Join(failures...)
}

// remedy says what a fork's maintainer can do about a hook that has no place.
func (h Hook) remedy() string {
	purpose := ""
	if h.Purpose != "" {
		purpose = " Its purpose: " + h.Purpose
	}
	return fmt.Sprintf("\n  The hook is: %s\n  Give that place the name and shape that it has in upstream's mkxp-z, and run again.%s",
		strings.Join(h.Lines, " "), purpose)
}

// indentOf returns the indentation of the first line that is not blank.
func indentOf(lines []string) string {
	for _, line := range lines {
		if strings.TrimSpace(line) != "" {
			return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		}
	}
	return ""
}
