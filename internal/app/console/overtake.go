package console

import (
	"context"
	"slices"
	"time"

	"github.com/croupier/croupier/internal/app/console/command"
	"github.com/croupier/croupier/internal/app/control"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

const (
	// scriptPatience is how long an absent player has before a script gives up the table.
	scriptPatience = 30 * time.Second
	lookAhead      = 1000 // lines; a pipe may have no end
	recheck        = 200 * time.Millisecond
)

// await runs a line. While an absent player holds it up, it runs the later lines that are a way out.
func (s *script) await(ctx, calls context.Context, line scriptLine) outcome {
	call, cancel := context.WithCancel(calls)
	defer cancel()
	done := make(chan outcome, 1)
	try := func() { done <- s.carryOut(call, line) }
	go try()

	lines, ticks, since, wasHeldUp := s.lines, time.Tick(recheck), time.Now(), false
	for {
		status := s.latest.Load()
		var later <-chan scriptLine
		if !heldUp(status) {
			since = time.Now()
		} else if wasHeldUp = true; len(s.ahead) < lookAhead {
			later = lines
		}
		select {
		case o := <-done:
			if !wasHeldUp || control.Reason(o.err) != control.Conflict {
				return o
			}
			// A drop begins the turn afresh. To skip this move would give its turn to the next.
			wasHeldUp = false
			go try()
		case next, more := <-later:
			if more {
				s.ahead = append(s.ahead, next)
			} else {
				lines = nil
			}
		case <-ticks:
			i := s.wayOut(status, time.Since(since))
			if i < 0 {
				continue
			}
			out := s.take(i)
			if s.report(ctx, out, s.carryOut(calls, out)); s.ended {
				cancel()
				return <-done
			}
			since = time.Now() // a drop gets its chance before the script gives up
		}
	}
}

// heldUp reports whether the table waits for a player who is absent, or has to be dropped.
func heldUp(s *controlv1.Status) bool {
	reason := s.GetWaiting().GetReason()
	return s.GetState() == controlv1.State_STATE_PLAYING &&
		(reason == controlv1.Waiting_REASON_CONNECT || reason == controlv1.Waiting_REASON_DROP || len(s.GetDrop().GetSuspects()) > 0)
}

// wayOut is the place of a line that may go ahead of the one that waits, or -1. A leave or
// an abort cannot be undone, so it passes no other line, and waits until a drop has had its time.
func (s *script) wayOut(status *controlv1.Status, waited time.Duration) int {
	if !heldUp(status) {
		return -1
	}
	if i := slices.IndexFunc(s.ahead, func(l scriptLine) bool { return command.TakesDropOffer(l.Request, status) }); i >= 0 {
		return i
	}
	dropAfter := time.Duration(status.GetGame().GetDropAfterMs()) * time.Millisecond
	if len(s.ahead) > 0 && (s.ahead[0].Name == "leave" || s.ahead[0].Name == "abort") && waited >= s.patience+dropAfter {
		return 0
	}
	return -1
}
