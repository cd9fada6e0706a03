package simcmd

import (
	"context"
	"errors"
	"os"
	"runtime/pprof"

	"github.com/croupier/croupier/internal/exit"
	"github.com/croupier/croupier/internal/sim"
	"github.com/croupier/croupier/peer/game"
)

var exitStatus = map[game.Verdict]error{game.Clean: nil, game.Cheated: exit.Failed, game.Incomplete: exit.Incomplete}

func (o *options) run(ctx context.Context) error {
	if o.out != "" {
		if err := os.MkdirAll(o.out, 0o700); err != nil {
			return err
		}
	}
	outcome, err := o.playHere(ctx)
	if err != nil {
		return err
	}
	if err := o.report(outcome); err != nil {
		return err
	}
	return exitStatus[outcome.Result.Verdict]
}

// playHere plays with every node in this process.
func (o *options) playHere(ctx context.Context) (_ *sim.Outcome, err error) {
	stopProfile, err := startProfile(o.profile)
	if err != nil {
		return nil, err
	}
	defer stopProfile()
	table, err := sim.Start(o.Config)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, table.Close()) }()
	if !o.json {
		o.introduce(table.File.Players())
		o.tell(table.File.Players(), table.Story(ctx))
	}
	outcome, err := table.Wait(ctx)
	stopProfile()
	if err == nil && o.out != "" {
		err = table.Export(ctx, o.out)
	}
	return outcome, err
}

// startProfile does nothing for an empty path. Stopping twice is harmless.
func startProfile(path string) (stop func(), err error) {
	if path == "" {
		return func() {}, nil
	}
	f, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	return func() { pprof.StopCPUProfile(); _ = f.Close() }, pprof.StartCPUProfile(f)
}
