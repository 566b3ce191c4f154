package disk

import (
	"path/filepath"
	"strings"
)

// A Path is a place on disk. It is absolute, unless an Anchor made it.
type Path struct {
	Name   string
	anchor int // the descriptor from which a relative Name starts
}

// Join returns the path of a name, or of a clean relative path, in the folder p.
func (p Path) Join(name string) Path {
	const separator = string(filepath.Separator)
	p.Name = strings.TrimSuffix(p.Name, separator) + separator + name
	return p
}

// inside names the folder p in a way that needs the right to search it.
func (p Path) inside() Path { return p.Join(".") }
