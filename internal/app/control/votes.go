package control

import (
	"context"
	"errors"
	"slices"

	"github.com/croupier/croupier/peer/game"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

// Next says that this seat is ready for the planned step.
func (s *Server) Next(ctx context.Context, req *controlv1.NextRequest) (*controlv1.NextResponse, error) {
	return at(ctx, s, func(ctx context.Context, t *sitting) (*controlv1.NextResponse, error) {
		key := game.StepKey(req.GetStepKey())
		for {
			v, err := t.node.Wait(ctx, func(v *game.View) bool {
				// A second next to a step that is under way must not count for the one after.
				automatic := stepping(v) && !needsMe(v)
				return !req.GetWait() && !automatic || key != "" || needsMe(v) || v.Phase > game.Playing
			})
			switch {
			case err != nil:
				return nil, err
			case v.Phase > game.Playing:
				return nil, game.ErrClosed
			case key != "" && key != v.StepKey:
				return nil, game.ErrConflict
			case !needsMe(v):
				return nil, notNow("no step needs you. %s", waiting(v, t.board(v)).GetText())
			}
			err = t.node.Next(v.StepKey)
			if err == nil && req.GetWait() {
				err = t.awaitStep(ctx, v)
			}
			if key != "" || !req.GetWait() || !errors.Is(err, game.ErrConflict) {
				return &controlv1.NextResponse{Step: stepMessage(v)}, err
			}
		}
	})
}

func needsMe(v *game.View) bool { return v.Step != nil && v.Step.Needs.Has(v.Me) }

// stepping reports whether a step is about to run: it needs nobody, or all are ready.
func stepping(v *game.View) bool {
	return v.Phase == game.Playing && v.Step != nil && v.Step.Needs&^v.Ready == 0
}

// awaitStep waits for a step to run after the view from. It fails with
// ErrConflict if a player's move, or a change of roster, calls for another next first.
func (t *sitting) awaitStep(ctx context.Context, from *game.View) error {
	v, err := t.node.Wait(ctx, func(v *game.View) bool {
		return stepRan(from, v) || needsMe(v) && v.StepKey != from.StepKey || v.Phase > game.Playing
	})
	if err == nil && !stepRan(from, v) {
		return game.ErrConflict
	}
	return err
}

// stepRan reports whether the step that was due has run, or play has gone past it.
// A drop, and the steps that the table adds for a new roster, only put it off.
func stepRan(from, v *game.View) bool {
	before, reseated := lastStep(from), false
	for _, e := range slices.Concat(v.LastLog, v.Log) {
		if e.Index <= before {
			continue
		}
		if e.Action.Proposer == 0 && e.Action.Label == from.Step.Name {
			return true
		}
		known := len(from.Log) > 0 && e.Index <= from.Log[len(from.Log)-1].Index
		if reseated = reseated || !known && (e.Drop != nil || e.Seated|e.Unseated != 0); e.Action.Proposer == 0 && !reseated {
			return true
		}
	}
	return false
}

// lastStep is the index of the latest step in the view's logs, or -1.
func lastStep(v *game.View) int {
	for _, log := range [][]game.Entry{v.Log, v.LastLog} {
		for _, e := range slices.Backward(log) {
			if e.Action.Proposer == 0 {
				return e.Index
			}
		}
	}
	return -1
}

// Answer votes on another seat's proposal.
func (s *Server) Answer(ctx context.Context, req *controlv1.AnswerRequest) (*controlv1.AnswerResponse, error) {
	return at(ctx, s, func(_ context.Context, t *sitting) (*controlv1.AnswerResponse, error) {
		if q := t.node.View().Question; q == nil || q.Index != int(req.GetIndex()) {
			return nil, notNow("proposal %d does not wait for your answer", req.GetIndex())
		}
		return &controlv1.AnswerResponse{}, t.node.Answer(int(req.GetIndex()), req.GetYes())
	})
}
