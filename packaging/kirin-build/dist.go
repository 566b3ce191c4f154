package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// dist writes an archive for each named target, or for all that have a compiler.
func (b builder) dist(out string, wanted []string) error {
	if len(wanted) == 0 {
		wanted = b.buildable()
	}
	for _, name := range wanted {
		system, cpu, _ := strings.Cut(name, "-")
		var err error
		if b.target, err = parseTarget(system, cpu); err == nil {
			err = inScratch(func(scratch string) error { return b.archive(scratch, out) })
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return writeChecksums(out)
}

// buildable returns the released targets that have a compiler, and reports the rest.
func (b builder) buildable() []string {
	var found, skipped []string
	for b.target = range released {
		if _, err := b.compiler(); err != nil {
			skipped = append(skipped, fmt.Sprintf("skipped %s: %v\n", b.target, err))
		} else {
			found = append(found, b.target.String())
		}
	}
	slices.Sort(found)
	slices.Sort(skipped)
	fmt.Fprint(os.Stderr, strings.Join(skipped, ""))
	return found
}

func (b builder) archive(scratch, out string) error {
	name := fmt.Sprintf("kirin-%s-%s", b.source.version, b.target)
	if err := b.tree(filepath.Join(scratch, name)); err != nil {
		return err
	}
	pack, suffix := packTar, ".tar.gz"
	if b.target.os == "windows" {
		pack, suffix = packZip, ".zip"
	}
	var packed bytes.Buffer
	if err := pack(&packed, os.DirFS(scratch)); err != nil {
		return err
	}
	file := filepath.Join(out, name+suffix)
	fmt.Println(file)
	return writeFile(file, packed.Bytes(), 0o666)
}

// writeChecksums covers every archive in the folder, since a release is put
// together from several machines.
func writeChecksums(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".tar.gz") && !strings.HasSuffix(entry.Name(), ".zip") {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), entry.Name())
	}
	return writeFile(filepath.Join(dir, "SHA256SUMS"), sums.Bytes(), 0o666)
}
