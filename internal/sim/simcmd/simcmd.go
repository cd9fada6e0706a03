// Package simcmd is the croupier-sim program.
package simcmd

import (
	"context"
	"encoding/json"
	"os"
	"os/signal"
	"runtime/pprof"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/croupier/croupier/internal/exit"
	"github.com/croupier/croupier/internal/games"
	"github.com/croupier/croupier/internal/sim"
	"github.com/croupier/croupier/peer/game"
)

// Main runs the program on the process's arguments and returns its exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var c sim.Config
	var name, method, profile string
	cmd := &cobra.Command{Use: "croupier-sim", SilenceUsage: true, SilenceErrors: true}
	cmd.Flags().IntVar(&c.Players, "players", 3, "")
	cmd.Flags().IntVar(&c.Rules.Hands, "hands", 1, "")
	cmd.Flags().StringVar(&name, "game", "holdem", "")
	cmd.Flags().StringVar(&method, "method", "oblivious", "")
	cmd.Flags().StringVar(&c.Seed, "seed", "", "")
	cmd.Flags().StringVar(&profile, "cpuprofile", "", "")
	cmd.Flags().Bool("json", false, "")
	cmd.RunE = func(*cobra.Command, []string) (err error) {
		c.Rules.Method = game.Method(method)
		if c.Rules.Game, err = games.Load(name); err != nil {
			return err
		}
		if profile != "" {
			f, err := os.Create(profile)
			if err != nil {
				return err
			}
			defer f.Close()
			if err := pprof.StartCPUProfile(f); err != nil {
				return err
			}
			defer pprof.StopCPUProfile()
		}
		t, err := sim.Start(c)
		if err != nil {
			return err
		}
		defer t.Close()
		o, err := t.Wait(ctx)
		if err != nil {
			return err
		}
		n := float64(max(1, o.Result.Hands))
		return json.NewEncoder(os.Stdout).Encode(map[string]any{
			"verdict": o.Result.Verdict, "convicted": o.Result.Convicted(), "players": c.Players, "hands": o.Result.Hands, "method": method,
			"cpu_ms_per_hand": o.CPU.Seconds() * 1000 / n, "wall_ms_per_hand": o.Wall.Seconds() * 1000 / n,
		})
	}
	return exit.Report(os.Stderr, "croupier-sim", cmd.ExecuteContext(ctx))
}
