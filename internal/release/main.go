// Release builds an archive of Croupier for each system, and their checksums.
// Run it from the root of a git checkout, whose tag or commit is the version:
//
//	go run ./internal/release [-out dist] [SYSTEM/ARCH...]
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var allTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	out := flag.String("out", "dist", "the `folder` for the archives and SHA256SUMS")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	if err := release(*out, targets); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(out string, targets []string) error {
	for _, target := range targets {
		if !slices.Contains(allTargets, target) {
			return fmt.Errorf("%q is not one of %s", target, strings.Join(allTargets, ", "))
		}
	}
	common, err := commonFiles()
	if err != nil {
		return err
	}
	// Nothing is written until all is built: a new file in the checkout would
	// make the later builds' version "dirty".
	var results []file
	var sums []byte
	for _, target := range targets {
		a, err := build(target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		a.files = append(a.files, common...)
		packed, err := a.pack()
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		results = append(results, packed)
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(packed.data), packed.name)
	}
	return save(out, append(results, file{"SHA256SUMS", plain, sums}))
}

func save(dir string, files []file) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, f := range files {
		path := filepath.Join(dir, f.name)
		if err := os.WriteFile(path, f.data, f.mode); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}
