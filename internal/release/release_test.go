package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"time"
)

// Package shiptest builds, unpacks and runs a whole archive for this machine.

func TestAZipHoldsItsFilesInOneFolder(t *testing.T) {
	files := []file{{"croupier.exe", executable, []byte("program")}, {"docs/a.md", plain, []byte("page")}}
	packed, err := archive{name: "v1", time: time.Unix(1e9, 0), zip: true, files: files}.pack()
	if err != nil || packed.name != "v1.zip" {
		t.Fatal(packed.name, err)
	}
	r, err := zip.NewReader(bytes.NewReader(packed.data), int64(len(packed.data)))
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range files {
		if got, err := fs.ReadFile(r, "v1/"+f.name); !bytes.Equal(got, f.data) {
			t.Errorf("%s holds %q, %v", f.name, got, err)
		}
	}
}

func TestBadCallsNameTheirCause(t *testing.T) {
	for target, want := range map[string]string{"macos/arm64": "darwin/arm64", "linux/amd64": "root of the checkout"} {
		if err := release(t.TempDir(), []string{target}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", target, err, want)
		}
	}
}
