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
	"kirin/packaging"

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

// A planner collects the changes to one player, and the reasons not to make them.
type planner struct {
	root    string
	changes []change
	err     error
}

func (p *planner) edit(name string, optional bool, rewrite func(before string) (string, error)) {
	path := filepath.Join(p.root, name)
	before, err := os.ReadFile(path)
	if err == nil || optional && errors.Is(err, fs.ErrNotExist) {
		var after string
		if after, err = rewrite(string(before)); after != string(before) {
			p.changes = append(p.changes, change{path, string(before), after})
		}
	}
	p.err = errors.Join(p.err, err)
}

// setBridgeFile gives a file in the bridge's folder a text, or with none removes it.
func (p *planner) setBridgeFile(name, text string, ours bool) {
	p.edit(filepath.Join(bridgeDir, name), true, func(before string) (string, error) {
		if !ours && before != "" && before != text {
			return before, fmt.Errorf("%s/%s is not in %s, and Kirin needs that name: rename or delete the file",
				bridgeDir, name, recordName)
		}
		return text, nil
	})
}

// plan works out every change without making any.
func plan(root string, undo bool) ([]change, error) {
	last, err := readRecord(root)
	if err != nil {
		return nil, err
	}
	all, err := targets()
	p := planner{root: root, err: err}

	var next record
	for _, target := range all {
		next.hooked = append(next.hooked, target.Path)
		p.edit(target.Path, target.Optional || undo, func(before string) (string, error) {
			if undo || before == "" && target.Optional {
				return hook.Strip(before), nil
			}
			return target.Apply(before)
		})
	}
	for _, path := range without(last.hooked, next.hooked) {
		p.edit(path, true, func(before string) (string, error) { return hook.Strip(before), nil })
	}

	recordText := ""
	if !undo {
		err = eachFile("bridge", func(name, text string) error {
			next.added = append(next.added, name)
			p.setBridgeFile(name, withNotice(name, text), slices.Contains(last.added, name))
			return nil
		})
		recordText = next.String()
	}
	for _, name := range without(last.added, next.added) {
		p.setBridgeFile(name, "", true)
	}
	p.setBridgeFile(recordName, recordText, true)
	return p.changes, errors.Join(p.err, err)
}

// withNotice puts the release and the licence at the top of a bridge file.
func withNotice(name, text string) string {
	return fmt.Sprintf("%s Kirin %s. SPDX-License-Identifier: MIT. kirin-patch replaces this file, so do not edit it.\n%s",
		hook.CommentSign(name), packaging.Version(), text)
}

// hasBuildFile reports whether a player has one of the files that hooks/build.hooks enters.
func hasBuildFile(root string) bool {
	return slices.ContainsFunc([]string{"meson.build", "../mkxp-z.mk"}, func(name string) bool {
		_, err := os.Stat(filepath.Join(root, name))
		return err == nil
	})
}

// without returns each name once, unless it is among the others.
func without(names, others []string) []string {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(others, name) })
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
