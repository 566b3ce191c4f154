package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// tree writes all that the target ships.
func (b builder) tree(root string) error {
	b.layout = layout{Lib: "lib", Bin: "bin", Include: "include"}
	if b.target.os == "android" {
		b.layout.Lib += "/" + b.target.androidABI() // so that several can share a tree
	}
	lib, bin := filepath.Join(root, b.layout.Lib), filepath.Join(root, b.layout.Bin)
	sharedDir := lib
	if b.target.os == "windows" {
		sharedDir = bin
	}
	err := b.shared(sharedDir, lib)
	if err != nil {
		return err
	}
	packages := []string{libraryPackage}
	if b.target.os == "android" {
		err = b.render("Android.mk", root)
	} else {
		packages = append(packages, commands["kirin"], commands["kirin-patch"])
		err = errors.Join(b.static(lib), b.command("kirin", bin), b.command("kirin-patch", bin))
	}
	return errors.Join(err,
		b.metadata(filepath.Join(lib, "pkgconfig"), filepath.Join(lib, "cmake/kirin")),
		copyFile(headerPath, filepath.Join(root, headerPath)),
		b.licences(filepath.Join(root, "LICENSES.txt"), packages))
}

// licences gathers the licences of all that is linked into the packages, since
// they ask to be passed on with a binary.
func (b builder) licences(file string, packages []string) error {
	const listModules = `{{if .Standard}}Go {{.Root}}{{else}}{{.Module.Path}} {{.Module.Dir}}{{end}}`
	modules, err := goTool(b.environment(true), append([]string{"list", "-deps", "-buildvcs=false", "-f", listModules}, packages...)...)
	if err != nil {
		return err
	}
	slices.Sort(modules)
	var text bytes.Buffer
	for _, module := range slices.Compact(modules) {
		name, dir, _ := strings.Cut(module, " ")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return err
		}
		fmt.Fprintf(&text, "==== %s ====\n\n", name)
		for _, entry := range entries {
			if entry.IsDir() || !strings.HasPrefix(strings.ToUpper(entry.Name()), "LICEN") {
				continue
			}
			licence, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return err
			}
			fmt.Fprintf(&text, "%s\n", licence)
		}
	}
	return writeFile(file, text.Bytes(), 0o666)
}
