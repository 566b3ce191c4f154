package packaging

import (
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
)

const sizeLimit = 6 << 20

// submatches returns the first group of each match.
func submatches(pattern, text string) []string {
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// declared returns the header's functions, as the C preprocessor leaves them.
func declared(t *testing.T) []string {
	t.Helper()
	names := submatches(`\b(kirin_\w+)\s*\(`, run(t, "..", "cc", "-E", "-P", "include/kirin.h"))
	require.Contains(t, names, "kirin_open")
	return names
}

func TestArchivesMatchTheirChecksums(t *testing.T) {
	checked := run(t, testenv.Path(t, "KIRIN_DIST"), "sha256sum", "--check", "--strict", "SHA256SUMS")
	for _, archive := range archives(t) {
		assert.Contains(t, checked, filepath.Base(archive)+": OK")
	}
}

func TestEachLibraryBehavesAsACLibrary(t *testing.T) {
	for target := range archives(t) {
		t.Run(target, func(t *testing.T) {
			tree := unpack(t, target)
			assert.Equal(t, read(t, "../include/kirin.h"), read(t, tree, "include/kirin.h"))
			for _, holder := range []string{"The Go Authors", "Pierre Curto", "Caleb Spare"} {
				assert.Contains(t, read(t, tree, "LICENSES.txt"), holder)
			}
			switch system, processor, _ := strings.Cut(target, "-"); system {
			case "linux":
				checkLinux(t, filepath.Join(tree, "lib/libkirin.so"))
			case "android":
				checkAndroid(t, filepath.Join(tree, "lib", processor, "libkirin.so"))
			case "windows":
				checkWindows(t, filepath.Join(tree, "bin/libkirin-1.dll"))
			case "darwin":
				checkDarwin(t, filepath.Join(tree, "lib/libkirin.dylib"))
			}
		})
	}
}

// checkLibrary holds what is asked of every target. The pattern matches the
// libraries that may be needed.
func checkLibrary(t *testing.T, path string, exported, needed []string, allowed string) {
	t.Helper()
	assert.ElementsMatch(t, declared(t), exported)
	assert.NotEmpty(t, needed)
	for _, library := range needed {
		assert.Regexp(t, allowed, library)
	}
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.LessOrEqual(t, info.Size(), int64(sizeLimit))
	t.Logf("%.2f MiB, needs %v", float64(info.Size())/(1<<20), needed)
}

func checkLinux(t *testing.T, path string) {
	t.Helper()
	checkELF(t, path, "libkirin.so.1", `^(libc|libpthread|libdl|libgcc_s|ld-linux.*)\.so`)
}

func checkAndroid(t *testing.T, path string) {
	t.Helper()
	file := checkELF(t, path, "libkirin.so", `^lib(c|dl|m|log)\.so$`)
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_LOAD {
			assert.GreaterOrEqual(t, segment.Align, uint64(16<<10))
		}
		assert.NotEqual(t, elf.PT_TLS, segment.Type, "Android has ELF thread-local storage only from version 10")
	}
}

func checkELF(t *testing.T, path, soname, allowed string) *elf.File {
	t.Helper()
	file, err := elf.NewFile(strings.NewReader(read(t, path)))
	require.NoError(t, err)
	symbols, err := file.DynamicSymbols()
	require.NoError(t, err)
	var exported []string
	for _, symbol := range symbols {
		if symbol.Section != elf.SHN_UNDEF && elf.ST_BIND(symbol.Info) != elf.STB_LOCAL {
			exported = append(exported, symbol.Name)
		}
	}
	needed, err := file.ImportedLibraries()
	require.NoError(t, err)
	checkLibrary(t, path, exported, needed, allowed)

	names, err := file.DynString(elf.DT_SONAME)
	require.NoError(t, err)
	assert.Equal(t, []string{soname}, names)
	relocations, err := file.DynValue(elf.DT_TEXTREL)
	require.NoError(t, err)
	assert.Empty(t, relocations)
	return file
}

func checkWindows(t *testing.T, path string) {
	t.Helper()
	dump := run(t, "", "x86_64-w64-mingw32-objdump", "-p", path)
	_, exports, _ := strings.Cut(dump, "[Ordinal/Name Pointer] Table")
	exports, _, _ = strings.Cut(exports, "\n\n")
	checkLibrary(t, path, submatches(`(?m)\] .*?(\w+)$`, exports), submatches(`DLL Name: (\S+)`, dump),
		`(?i)^(kernel32|msvcrt|api-ms-win-crt-.*)\.dll$`)

	file, err := pe.NewFile(strings.NewReader(read(t, path)))
	require.NoError(t, err)
	assert.Zero(t, file.TimeDateStamp)
}

func checkDarwin(t *testing.T, path string) {
	t.Helper()
	file, err := macho.NewFile(strings.NewReader(read(t, path)))
	require.NoError(t, err)
	var exported []string
	for _, symbol := range file.Symtab.Syms[file.Dysymtab.Iextdefsym:][:file.Dysymtab.Nextdefsym] {
		exported = append(exported, strings.TrimPrefix(symbol.Name, "_"))
	}
	needed, err := file.ImportedLibraries()
	require.NoError(t, err)
	checkLibrary(t, path, exported, needed, `/(libSystem\..*|libresolv\..*|CoreFoundation)$`)

	const idCommand = 0xd // LC_ID_DYLIB, which package macho leaves as bytes
	var installName string
	for _, load := range file.Loads {
		if raw := load.Raw(); file.ByteOrder.Uint32(raw) == idCommand {
			installName = strings.TrimRight(string(raw[file.ByteOrder.Uint32(raw[8:]):]), "\x00")
		}
	}
	assert.Equal(t, "@rpath/libkirin.1.dylib", installName)
}
