package main

import (
	"bytes"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

var programs = []string{"./cmd/croupier", "./cmd/croupier-sim"}

const hostTarget = runtime.GOOS + "/" + runtime.GOARCH

// build makes the part of an archive that depends on its target.
func build(target string) (archive, error) {
	system, arch, _ := strings.Cut(target, "/")
	a := archive{zip: system == "windows"}
	dir, err := os.MkdirTemp("", "croupier-release-")
	if err != nil {
		return a, err
	}
	defer os.RemoveAll(dir)
	if _, err := runGo(target, "build", append([]string{"-buildvcs=true", "-ldflags=-s", "-o", dir}, programs...)...); err != nil {
		return a, err
	}
	if a.files, err = readFiles(dir, "", executable, "*"); err != nil {
		return a, err
	}
	version, committed, err := stamp(a.files[0].data)
	if err != nil {
		return a, err
	}
	a.name, a.time = strings.Join([]string{"croupier", version, system, arch}, "_"), committed
	licenses, err := licenseFiles(target)
	a.files = append(a.files, licenses...)
	return a, err
}

// stamp reads from a program what its "version" command will say, so that the
// archive's name cannot differ from it.
func stamp(program []byte) (version string, committed time.Time, err error) {
	info, err := buildinfo.Read(bytes.NewReader(program))
	if err != nil {
		return "", committed, err
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			committed, err = time.Parse(time.RFC3339, setting.Value)
			return info.Main.Version, committed, err
		}
	}
	return "", committed, errors.New("the build has no version, because this folder is not a git checkout")
}

func runGo(target, verb string, args ...string) ([]byte, error) {
	system, arch, _ := strings.Cut(target, "/")
	cmd := exec.Command("go", append([]string{verb, "-trimpath"}, args...)...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", verb, err)
	}
	return out, nil
}
