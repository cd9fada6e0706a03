// Package secretfile writes files that only their owner can read, so that a
// crash leaves either the whole of the new file or none of it.
package secretfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Create writes a new file, and its folder if need be. It fails with
// fs.ErrExist rather than replace one.
func Create(path string, content []byte) error {
	write := func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	err := place(path, write, os.Link) // unlike a rename, a link never replaces
	if errors.Is(err, fs.ErrExist) {
		return fs.ErrExist
	}
	return err
}

// Replace writes a file whether or not there is one.
func Replace(path string, write func(io.Writer) error) error { return place(path, write, os.Rename) }

func place(path string, write func(io.Writer) error, move func(from, to string) error) error {
	temp, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if err := errors.Join(write(temp), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	if err := move(temp.Name(), path); err != nil {
		return err
	}
	return SyncDir(filepath.Dir(path))
}

// SyncDir makes the names in a folder durable.
func SyncDir(path string) error {
	if runtime.GOOS == "windows" { // cannot sync a folder
		return nil
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
