package main

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kirin/mkxp-patch/hook"

	"github.com/natefinch/atomic"
)

//go:embed hooks bridge
var patchSet embed.FS

// bridgeDir is where the bridge goes, below the player's root.
const bridgeDir = "src/kirin"

// A change is a file's contents before and after. A file that does not exist has none.
type change struct{ path, before, after string }

// findPlayer returns the one folder, at or below dir, that holds mkxp-z's source.
func findPlayer(dir string) (string, error) {
	const landmark, deepest = "src/display/bitmap.cpp", 4
	for depth := range deepest + 1 {
		found, err := fs.Glob(os.DirFS(dir), strings.Repeat("*/", depth)+landmark)
		switch {
		case err != nil:
			return "", err
		case len(found) > 1:
			return "", fmt.Errorf("%s holds several copies of mkxp-z (%s): name one", dir, strings.Join(found, ", "))
		case len(found) == 1:
			return filepath.Join(dir, strings.TrimSuffix(found[0], landmark)), nil
		}
	}
	return "", fmt.Errorf("%s holds no copy of mkxp-z: there is no %s", dir, landmark)
}

// targets returns each file of the player once, with its hooks from every hook file.
func targets() ([]hook.Target, error) {
	var all []hook.Target
	err := eachFile("hooks", func(name, text string) error {
		some, err := hook.Parse(text)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		for _, target := range some {
			if i := slices.IndexFunc(all, func(t hook.Target) bool { return t.Path == target.Path }); i >= 0 {
				all[i].Hooks = append(all[i].Hooks, target.Hooks...)
			} else {
				all = append(all, target)
			}
		}
		return nil
	})
	return all, err
}

func eachFile(dir string, visit func(name, text string) error) error {
	entries, err := patchSet.ReadDir(dir)
	for _, entry := range entries {
		text, readErr := patchSet.ReadFile(dir + "/" + entry.Name())
		err = errors.Join(err, readErr, visit(entry.Name(), string(text)))
	}
	return err
}

// plan works out every change without making any.
func plan(root string, undo bool) ([]change, error) {
	var changes []change
	edit := func(name string, optional bool, rewrite func(before string) (string, error)) error {
		path := filepath.Join(root, name)
		before, err := os.ReadFile(path)
		if err != nil && (!optional || !errors.Is(err, fs.ErrNotExist)) {
			return err
		}
		after, err := rewrite(string(before))
		if after != string(before) {
			changes = append(changes, change{path, string(before), after})
		}
		return err
	}

	all, err := targets()
	for _, target := range all {
		err = errors.Join(err, edit(target.Path, target.Optional || undo, func(before string) (string, error) {
			if undo || before == "" && target.Optional {
				return hook.Strip(before), nil
			}
			return target.Apply(before)
		}))
	}
	return changes, errors.Join(err, eachFile("bridge", func(name, text string) error {
		if undo {
			text = ""
		}
		return edit(filepath.Join(bridgeDir, name), true, func(string) (string, error) { return text, nil })
	}))
}

// commit makes the changes. If one fails, it takes back those before it.
func commit(changes []change) error {
	for i, c := range changes {
		if err := store(c.path, c.after); err != nil {
			for _, done := range changes[:i] {
				err = errors.Join(err, store(done.path, done.before))
			}
			return err
		}
	}
	return nil
}

func store(path, text string) error {
	if text == "" {
		err := os.Remove(path)
		_ = os.Remove(filepath.Dir(path)) // succeeds only with the bridge's last file
		return err
	}
	if _, err := os.Stat(path); err == nil {
		return atomic.WriteFile(path, strings.NewReader(text)) // keeps the file's mode
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o666)
}
