// Package simcmd is the croupier-sim program.
package simcmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/hashicorp/go-hclog"
	"github.com/spf13/cobra"
	"google.golang.org/grpc/grpclog"

	"github.com/croupier/croupier/internal/autoplay"
	"github.com/croupier/croupier/internal/exit"
	"github.com/croupier/croupier/internal/games"
	"github.com/croupier/croupier/internal/sim"
	"github.com/croupier/croupier/peer/game"
)

const program = "croupier-sim"

// Main runs the program on the process's arguments and returns its exit status.
func Main() int {
	grpclog.SetLoggerV2(grpclog.NewLoggerV2(io.Discard, io.Discard, io.Discard))
	// A reader that leaves, such as head, is one more reason to clean up and stop.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	defer stop()
	err := newCommand().ExecuteContext(ctx)
	if err != nil && ctx.Err() != nil {
		fmt.Fprintln(os.Stderr, program+": stopped before a verdict")
		err = exit.Incomplete
	}
	return exit.Report(os.Stderr, program, err)
}

// options are the flags, and the table that they describe.
type options struct {
	sim.Config
	game, method, bots, logLevel string
	out, profile                 string
	json, skipAudit              bool

	stdout, stderr io.Writer
}

func newCommand() *cobra.Command {
	o := &options{}
	cmd := &cobra.Command{
		Use:   program,
		Short: "Play hands between real nodes on this machine, and audit them",
		Long: `Play hands between real nodes on this machine, and audit them.

Each seat is a node with its own key and journal, and they talk mutual TLS over
loopback. With no flags, three bots play one hand of hold'em.

Exit status: 0 clean, 1 cheated, 2 a wrong call, 3 incomplete.`,
		Args:          cobra.NoArgs,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			o.stdout, o.stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
			if err := o.complete(); err != nil {
				return err
			}
			return o.run(cmd.Context())
		},
	}
	f := cmd.Flags()
	f.SortFlags = false
	f.IntVar(&o.Players, "players", 0, "seats at the table (default 3, or the nearest that the game allows)")
	f.IntVar(&o.Rules.Hands, "hands", 1, "hands to play")
	f.StringVar(&o.game, "game", "holdem", "a game file, or one of "+strings.Join(games.Names(), ", "))
	f.StringVar(&o.method, "method", string(game.Oblivious), "how private cards are dealt: oblivious or split")
	f.BoolVar(&o.Rules.OpenAtClose, "open-at-close", false, "put off every audit until the table closes")
	f.StringVar(&o.Seed, "seed", "", "any text; the same seed deals the same cards")
	f.StringVar(&o.bots, "bots", "steady", "steady (never fold), folding, or auto (as croupier run --auto)")
	f.IntVar(&o.StoryHands, "show", 3, "how many hands to print")
	f.StringVar(&o.out, "out", "", "leave seat-1.transcript and so on in this `folder`")
	f.BoolVar(&o.json, "json", false, "print one JSON object")
	f.DurationVar(&o.Delay, "delay", 0, "delay every link by this much, such as 20ms, and time each step")
	f.BoolVar(&o.skipAudit, "skip-offline-audit", false, "take the nodes' own verdicts, without auditing their transcripts again")
	f.StringVar(&o.profile, "cpuprofile", "", "write a CPU profile of the play to this `file`")
	f.StringVar(&o.logLevel, "log-level", "off", "the nodes' logs: off, error, warn, info or debug")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if f.Changed("players") && o.Players < game.MinSeats {
			return fmt.Errorf("a table needs at least %d players, not %d", game.MinSeats, o.Players)
		}
		return nil
	}
	return cmd
}

var bots = map[string]sim.Bot{"steady": autoplay.Showdowns, "folding": autoplay.Exhibition, "auto": autoplay.Play}

// complete checks the flags and fills in the table's Config.
func (o *options) complete() (err error) {
	if o.Rules.Game, err = games.Load(o.game); err != nil {
		return err
	}
	if o.Players == 0 {
		o.Players = min(max(3, o.Rules.Game.MinPlayers), o.Rules.Game.MaxPlayers)
	}
	o.Rules.Method, o.Bot = game.Method(strings.ToLower(o.method)), bots[strings.ToLower(o.bots)]
	level := hclog.LevelFromString(o.logLevel)
	o.Logger = hclog.New(&hclog.LoggerOptions{Level: level, Output: o.stderr})
	switch {
	case o.Rules.Hands < 1:
		return errors.New("--hands must be at least 1")
	case o.StoryHands < 0:
		return errors.New("--show must not be negative")
	case o.Bot == nil:
		return fmt.Errorf("unknown bots %q: use steady, folding or auto", o.bots)
	case level == hclog.NoLevel:
		return fmt.Errorf("unknown log level %q: use off, error, warn, info or debug", o.logLevel)
	}
	if o.json {
		o.StoryHands = 0
	}
	return nil
}
