package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// programs is the folder that holds the binaries.
type programs struct{ dir string }

// A measurement is what the yardstick or the simulator prints.
type measurement struct {
	CPU       float64 `json:"cpu_ms_per_hand"`
	Wall      float64 `json:"wall_ms_per_hand"`
	Bets      float64 `json:"bets_per_s"`
	Shuffles  float64 `json:"shuffles_per_s"`
	Latencies []struct {
		Step       string
		MS, Delays float64
	}
}

func (p programs) build(ctx context.Context) error {
	for pkg, module := range map[string]string{"./yardstick": ".", "./cmd/croupier-sim": "..", "./cmd/croupier": ".."} {
		if out, err := exec.CommandContext(ctx, "go", "build", "-C", module, "-o", p.dir, pkg).CombinedOutput(); err != nil {
			return fmt.Errorf("building %s (run this in the bench folder): %w\n%s", pkg, err, out)
		}
	}
	return nil
}

func (p programs) yardstick(ctx context.Context, mode string, players, hands int) (measurement, error) {
	return p.run(ctx, "yardstick", "-json", mode, "-players", fmt.Sprint(players), "-hands", fmt.Sprint(hands))
}

// croupier fails unless the table ends clean.
func (p programs) croupier(ctx context.Context, method string, players, hands int, more ...string) (measurement, error) {
	args := []string{"--json", "--skip-offline-audit", "--method", method, "--players", fmt.Sprint(players), "--hands", fmt.Sprint(hands)}
	return p.run(ctx, "croupier-sim", append(args, more...)...)
}

func (p programs) run(ctx context.Context, name string, args ...string) (m measurement, err error) {
	out, err := p.command(ctx, name, args...).Output()
	if err != nil {
		return m, fmt.Errorf("%s %v: %w\n%s", name, args, err, out)
	}
	return m, json.Unmarshal(out, &m)
}

// command runs in the programs' own folder, which is removed afterwards.
func (p programs) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(p.dir, name), args...)
	cmd.Dir, cmd.Stderr = p.dir, os.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that it cleans up
	return cmd
}
