package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	headerPath  = "include/kirin.h"
	versionPath = "packaging/version.txt"
)

// source is what the build takes from the header and the version file, so that
// neither is repeated anywhere.
type source struct {
	version   string
	abi       string
	exports   []string
	headerSum string
}

var (
	abiLine     = regexp.MustCompile(`(?m)^#define KIRIN_ABI_VERSION (\d+)`)
	declaration = regexp.MustCompile(`(?m)^KIRIN_API [^(]*\b(kirin_\w+)\(`)
)

func readSource(root string) (source, error) {
	version, err := os.ReadFile(filepath.Join(root, versionPath))
	if err != nil {
		return source{}, fmt.Errorf("run this from the top of Kirin's source: %w", err)
	}
	header, err := os.ReadFile(filepath.Join(root, headerPath))
	if err != nil {
		return source{}, err
	}
	abi := abiLine.FindSubmatch(header)
	if abi == nil {
		return source{}, fmt.Errorf("%s does not define KIRIN_ABI_VERSION", headerPath)
	}
	s := source{
		version:   strings.TrimSpace(string(version)),
		abi:       string(abi[1]),
		headerSum: fmt.Sprintf("%x", sha256.Sum256(header)),
	}
	for _, match := range declaration.FindAllSubmatch(header, -1) {
		s.exports = append(s.exports, string(match[1]))
	}
	return s, nil
}
