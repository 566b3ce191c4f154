package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"time"
)

// packedTime is the time of every member, so that an archive is reproducible.
var packedTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// A member is a file or a symbolic link. Owners and the umask are left out.
type member struct {
	name, link string
	mode       fs.FileMode
	data       []byte
}

func eachMember(tree fs.FS, visit func(member) error) error {
	return fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		m := member{name: name, mode: 0o644}
		if info.Mode()&0o100 != 0 {
			m.mode = 0o755
		}
		if entry.Type() == fs.ModeSymlink {
			m.link, err = fs.ReadLink(tree, name)
		} else {
			m.data, err = fs.ReadFile(tree, name)
		}
		if err != nil {
			return err
		}
		return visit(m)
	})
}

func packTar(w io.Writer, tree fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	err := eachMember(tree, func(m member) error {
		header := tar.Header{Name: m.name, Linkname: m.link, Mode: int64(m.mode), Size: int64(len(m.data)), ModTime: packedTime}
		if m.link != "" {
			header.Typeflag = tar.TypeSymlink
		}
		if err := archive.WriteHeader(&header); err != nil {
			return err
		}
		_, err := archive.Write(m.data)
		return err
	})
	return errors.Join(err, archive.Close(), compressed.Close())
}

func packZip(w io.Writer, tree fs.FS) error {
	archive := zip.NewWriter(w)
	err := eachMember(tree, func(m member) error {
		header := zip.FileHeader{Name: m.name, Method: zip.Deflate, Modified: packedTime}
		header.SetMode(m.mode)
		file, err := archive.CreateHeader(&header)
		if err != nil {
			return err
		}
		_, err = file.Write(m.data)
		return err
	})
	return errors.Join(err, archive.Close())
}
