package console

import (
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/croupier/croupier/internal/app/console/command"
	"github.com/croupier/croupier/internal/app/control/controltest"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

func dealt(t *testing.T, players int) []*controltest.Seat {
	seats := controltest.Table(t, controltest.Options{Game: "holdem", Players: players, Hands: 1, Stays: true})
	for _, s := range seats {
		s.Await(t, func(s *controlv1.Status) bool { return len(s.GetHeld()) > 0 })
	}
	return seats
}

func TestAPipedDropPassesMovesThatWait(t *testing.T) {
	seats, ctx := dealt(t, 3), controltest.Context(t)
	if _, err := seats[2].Abort(ctx, &controlv1.AbortRequest{}); err != nil {
		t.Fatal(err)
	}
	var players sync.WaitGroup
	for i, script := range []string{"raise 60\nnext\ndrop cy\n", "fold\ndrop cy\nnext\n"} {
		seats[i].Await(t, heldUp)
		in, _ := pipe(t, script)
		players.Go(func() {
			var out strings.Builder
			if err := Run(ctx, seats[i].Conn, in, &out, Options{Errors: &out}); err != nil {
				t.Error(err)
			}
			inOrder(t, out.String(), "ann and bob dropped cy", "ann raises to 60", "bob folds", "Verdict: ")
		})
	}
	players.Wait()
}

func TestAPipedAbortPassesTheMoveThatWaits(t *testing.T) {
	seats, ctx := dealt(t, 2), controltest.Context(t)
	if err := seats[1].Node.Close(); err != nil {
		t.Fatal(err)
	}
	in, typing := pipe(t, "call\nabort bob has gone\nsay for the next table\n")
	typing.Close()
	var out strings.Builder
	if err := Run(ctx, seats[0].Conn, in, &out, Options{Errors: &out, patience: time.Nanosecond}); err != nil {
		t.Fatal(err)
	}
	inOrder(t, out.String(), `ann aborted the table: "bob has gone`)
	if rest, _ := io.ReadAll(Input(ctx, in)); string(rest) != "say for the next table\n" {
		t.Errorf("left %q for the next table", rest)
	}
}

func TestWhichLineIsAWayOut(t *testing.T) {
	status := func(reason controlv1.Waiting_Reason, dropAfterMs int32, suspects ...int32) *controlv1.Status {
		return &controlv1.Status{
			State: controlv1.State_STATE_PLAYING, Me: 1, Seats: []*controlv1.Seat{{Name: "ann"}, {Name: "bob"}, {Name: "cy"}},
			Game: &controlv1.Game{DropAfterMs: dropAfterMs}, Waiting: &controlv1.Waiting{Reason: reason}, Drop: &controlv1.DropOffer{Suspects: suspects},
		}
	}
	const absent, thinking = controlv1.Waiting_REASON_CONNECT, controlv1.Waiting_REASON_MOVE
	for _, c := range []struct {
		lines  string
		status *controlv1.Status
		waited time.Duration
		want   int
	}{
		{"call;drop bob;drop cy", status(absent, 0, 3), 0, 2},
		{"drop cy", status(absent, 0), time.Hour, -1},
		{"leave", status(absent, 0), scriptPatience, 0},
		{"leave", status(absent, 0), time.Second, -1},
		{"leave", status(absent, 60_000), time.Minute, -1},
		{"leave", status(thinking, 0), time.Hour, -1},
		{"call;abort", status(absent, 0, 3), time.Hour, -1},
	} {
		s := script{console: &console{patience: scriptPatience}}
		for text := range strings.SplitSeq(c.lines, ";") {
			s.ahead = append(s.ahead, scriptLine{Request: command.Parse(text)})
		}
		if got := s.wayOut(c.status, c.waited); got != c.want {
			t.Errorf("%q after %v of %v: line %d goes ahead, want %d", c.lines, c.waited, c.status.GetWaiting(), got, c.want)
		}
	}
}
