package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"time"
)

const plain, executable fs.FileMode = 0o644, 0o755

type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// An archive holds its files in one folder of its own name. It takes no time,
// owner or mode from the disk, so that one commit always gives the same bytes.
type archive struct {
	name  string
	time  time.Time
	zip   bool
	files []file
}

func (a archive) pack() (file, error) {
	extension, write := ".tar.gz", a.writeTar
	if a.zip {
		extension, write = ".zip", a.writeZip
	}
	var packed bytes.Buffer
	err := write(&packed)
	return file{a.name + extension, plain, packed.Bytes()}, err
}

func (a archive) writeTar(out io.Writer) error {
	compressed := gzip.NewWriter(out)
	w := tar.NewWriter(compressed)
	for _, f := range a.files {
		header := &tar.Header{Name: a.name + "/" + f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: a.time}
		if err := w.WriteHeader(header); err != nil {
			return err
		}
		if _, err := w.Write(f.data); err != nil {
			return err
		}
	}
	return errors.Join(w.Close(), compressed.Close())
}

func (a archive) writeZip(out io.Writer) error {
	w := zip.NewWriter(out)
	for _, f := range a.files {
		header := &zip.FileHeader{Name: a.name + "/" + f.name, Method: zip.Deflate, Modified: a.time}
		header.SetMode(f.mode)
		member, err := w.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := member.Write(f.data); err != nil {
			return err
		}
	}
	return w.Close()
}
