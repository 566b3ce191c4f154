package main

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// recordName is the file, in the bridge's folder, that holds the record.
const recordName = "kirin-patch.txt"

//go:embed record-0.1.0.txt
var firstRecord string

// A record says what a run has put into a player. The next run, which may be of
// another release, can then take out all of it and nothing of the fork's own.
type record struct {
	added  []string // the bridge's files, by name
	hooked []string // the player's files, by their paths from its root
}

func (r record) String() string {
	var text strings.Builder
	text.WriteString("# What kirin-patch has put into this player. Commit this file with the rest.\n")
	for _, name := range r.added {
		fmt.Fprintln(&text, "added", name)
	}
	for _, path := range r.hooked {
		fmt.Fprintln(&text, "hooked", path)
	}
	return text.String()
}

// readRecord returns the record of the last run, which is empty for a stock player.
func readRecord(root string) (record, error) {
	path := filepath.Join(root, bridgeDir, recordName)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(filepath.Join(root, bridgeDir, "hooks.h")); err == nil {
			return parseRecord(path, firstRecord)
		}
	} else if err != nil {
		return record{}, err
	}
	return parseRecord(path, string(text))
}

func parseRecord(path, text string) (record, error) {
	var r record
	for i, line := range strings.Split(text, "\n") {
		switch verb, name, _ := strings.Cut(strings.TrimSpace(line), " "); {
		case verb == "" || verb[0] == '#':
		case verb == "added" && name == filepath.Base(name):
			r.added = append(r.added, name)
		case verb == "hooked":
			r.hooked = append(r.hooked, name)
		default:
			return record{}, fmt.Errorf(`%s: line %d: expected "added NAME" or "hooked PATH"`, path, i+1)
		}
	}
	return r, nil
}
