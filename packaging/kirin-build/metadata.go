package main

import (
	"bytes"
	"embed"
	"errors"
	"path/filepath"
	"strings"
	"text/template"
)

//go:embed templates
var templateFiles embed.FS

// A layout says where the parts are installed. Each folder is absolute, or
// relative to Prefix.
type layout struct{ Prefix, Lib, Bin, Include string }

// FromLib returns the way from the library folder to another. The metadata holds
// only such paths, so an installed tree can be moved.
func (l layout) FromLib(dir string) (string, error) {
	absolute := func(dir string) string {
		if filepath.IsAbs(dir) {
			return dir
		}
		return filepath.Join(l.Prefix, dir)
	}
	path, err := filepath.Rel(absolute(l.Lib), absolute(dir))
	return filepath.ToSlash(path), err
}

// metadata writes kirin.pc and the CMake package. They belong in the library
// folder's pkgconfig/ and cmake/kirin/.
func (b builder) metadata(pkgconfigDir, cmakeDir string) error {
	return errors.Join(
		b.render("kirin.pc", pkgconfigDir),
		b.render("kirin-config.cmake", cmakeDir),
		b.render("kirin-config-version.cmake", cmakeDir))
}

func (b builder) render(name, dir string) error {
	t, err := template.New(name+".in").Funcs(template.FuncMap{"join": strings.Join}).
		ParseFS(templateFiles, "templates/"+name+".in")
	if err != nil {
		return err
	}
	var text bytes.Buffer
	err = t.Execute(&text, map[string]any{
		"Version": b.source.version, "OS": b.target.os, "PointerSize": b.target.pointerSize(),
		"Names": b.names(), "Layout": b.layout,
	})
	if err != nil {
		return err
	}
	return writeFile(filepath.Join(dir, name), text.Bytes(), 0o666)
}
