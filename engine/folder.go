package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// FolderOptions configure OpenFolder.
type FolderOptions struct {
	// Options.Dir is the folder with the player and its mkxp.json. AllowSymlinks
	// is not used: mkxp.json decides.
	Options
	// Patches lie above those that mkxp.json lists, and RTPs below. Relative
	// paths start from the working directory.
	Patches, RTPs []string
	// Out is a patch that Optimize and Clean work in, in place of the game's folder. If it
	// exists and nothing else mounts it, it lies above all others.
	Out string
}

// OpenFolder opens a game and mounts it as the player does: patches, the game's
// archive, its folder, then RTPs.
func OpenFolder(o FolderOptions) (*Game, error) {
	warn := func(err error) {
		if o.Log != nil {
			o.Log(err.Error())
		}
	}
	if err := requireFolder(o.Dir); err != nil {
		return nil, err
	}
	config, err := readPlayerConfig(o.Dir)
	if errors.Is(err, errNotUTF8) {
		return nil, err
	} else if err != nil {
		warn(fmt.Errorf("%w; going on without it, as the player does", err))
	}
	if config.gameFolder != "" {
		o.Dir = resolveFrom(o.Dir, config.gameFolder)
		if err := requireFolder(o.Dir); err != nil {
			return nil, fmt.Errorf("gameFolder in %s: %w", playerConfigName, err)
		}
	}
	if err := requireFolder(o.Out); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: not a folder, so nothing can be written into it", o.Out)
	}
	o.AllowSymlinks = config.allowSymlinks
	g, err := Open(o.Options)
	if err != nil {
		return nil, err
	}

	mount := func(paths ...string) {
		for _, path := range paths {
			err = errors.Join(err, g.Index.Mount(path, ""))
		}
	}
	// mkxp.json may name what only another machine has.
	mountConfigured := func(paths []string) {
		for _, path := range paths {
			if err := g.Index.Mount(resolveFrom(o.Dir, path), ""); err != nil {
				warn(fmt.Errorf("%s: %w; going on without it", playerConfigName, err))
			}
		}
	}
	if o.outIsUnmounted(config) {
		mount(o.Out)
	}
	g.patch = o.Out
	mount(o.Patches...)
	mountConfigured(config.patches)
	if archive, found := config.archive(o.Dir); found {
		mount(archive)
	}
	mount(o.Dir)
	withoutRTPs := len(g.Index.Mounts())
	mountConfigured(config.rtps)
	if mount(o.RTPs...); len(g.Index.Mounts()) == withoutRTPs {
		g.unmountedRTP = func() *Finding { return config.wantedRTP(g.Dir) }
	}
	if err == nil {
		err = g.Index.Load()
	}
	if err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

// outIsUnmounted reports whether Out exists, and is neither the game's folder nor a patch of it.
func (o FolderOptions) outIsUnmounted(config playerConfig) bool {
	folders := append([]string{o.Dir}, o.Patches...)
	for _, patch := range config.patches {
		folders = append(folders, resolveFrom(o.Dir, patch))
	}
	out, err := os.Stat(o.Out)
	return err == nil && !slices.ContainsFunc(folders, func(folder string) bool {
		info, err := os.Stat(folder)
		return err == nil && os.SameFile(info, out)
	})
}

func resolveFrom(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
