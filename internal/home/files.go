package home

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// header starts each of the folder's TOML files.
type header struct {
	Version int `toml:"version"`
}

var current = header{Version: 1}

func (h header) version() int { return h.Version }

// load leaves file as it is if there is nothing at path.
func load(path string, file interface{ version() int }) error {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer f.Close()
	err = toml.NewDecoder(transform.NewReader(f, unicode.BOMOverride(transform.Nop))).Decode(file)
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return fmt.Errorf("%s:%d: %w", path, line, err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if file.version() != current.Version {
		return fmt.Errorf("%s: this Croupier reads version %d of the file, not %d", path, current.Version, file.version())
	}
	return nil
}

func save(path string, file any) error {
	return WriteFile(path, func(w io.Writer) error { return toml.NewEncoder(w).Encode(file) })
}

// WriteFile replaces path with an owner-only file, whole and durably or not at all.
func WriteFile(path string, write func(io.Writer) error) error {
	if err := writeFile(path, write); err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return nil
}

func writeFile(path string, write func(io.Writer) error) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".saving-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	buffered := bufio.NewWriterSize(temp, 64<<10)
	if err = write(buffered); err == nil {
		err = errors.Join(buffered.Flush(), temp.Sync())
	}
	if err := errors.Join(err, temp.Close()); err != nil {
		return err
	}
	return rename(temp.Name(), path)
}

func rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return syncDir(filepath.Dir(to))
}

func syncDir(path string) error {
	if runtime.GOOS == "windows" { // cannot sync a directory
		return nil
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
