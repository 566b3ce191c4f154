package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const libraryPackage = "./capi"

// shared puts the shared library in sharedDir, and what -lkirin finds in linkDir.
func (b builder) shared(sharedDir, linkDir string) error {
	n := b.names()
	return inScratch(func(scratch string) error {
		exports, importLibrary := filepath.Join(scratch, "exports.def"), filepath.Join(scratch, n.Link)
		list, flags := b.linkerRules(exports, importLibrary)
		if err := os.WriteFile(exports, []byte(list), 0o666); err != nil {
			return err
		}
		if err := b.withLdflags(flags...).compile(libraryPackage, "c-shared", filepath.Join(sharedDir, n.Shared)); err != nil {
			return err
		}
		switch {
		case n.Link == "":
			return nil
		case b.target.os == "windows":
			return copyFile(importLibrary, filepath.Join(linkDir, n.Link))
		}
		return symlink(n.Shared, filepath.Join(linkDir, n.Link))
	})
}

// linkerRules returns the text of an export list that holds only the header's
// functions, and the linker's flags, given where that list will be.
func (b builder) linkerRules(listPath, importLibrary string) (list string, flags []string) {
	name, exports := b.names().Shared, b.source.exports
	switch b.target.os {
	case "windows":
		// Go adds a list of its own, with the kirin_go_* twins, unless it sees the
		// first flag. The second takes that flag back.
		return fmt.Sprintf("LIBRARY %q\nEXPORTS\n%s\n", name, strings.Join(exports, "\n")),
			[]string{"-Wl,--export-all-symbols", "-Wl,--exclude-all-symbols", listPath,
				"-Wl,--out-implib," + importLibrary, "-static-libgcc"}
	case "darwin":
		return "_" + strings.Join(exports, "\n_") + "\n",
			[]string{"-Wl,-exported_symbols_list," + listPath, "-Wl,-install_name,@rpath/" + name,
				"-Wl,-headerpad_max_install_names"}
	}
	flags = []string{"-Wl,--version-script=" + listPath, "-Wl,-soname," + name, "-Wl,--build-id=sha1"}
	if b.target.os == "android" {
		flags = append(flags, "-Wl,-z,max-page-size=16384", "-Wl,-z,common-page-size=16384")
	}
	return fmt.Sprintf("{\nglobal:\n%s;\nlocal: *;\n};\n", strings.Join(exports, ";\n")), flags
}

func (b builder) static(dir string) error {
	name := b.names().Static
	if name == "" {
		return errors.New("there is no static archive for " + b.target.os + ": Go cannot make one")
	}
	return b.compile(libraryPackage, "c-archive", filepath.Join(dir, name))
}

func (b builder) command(name, dir string) error {
	return b.compile(commands[name], "default", filepath.Join(dir, name+b.names().Exe))
}
