package epochs

import (
	"fmt"
	"os"
	"testing"

	"github.com/croupier/croupier/internal/protocol/layout"
	"github.com/croupier/croupier/peer/game"
)

var realRules = rules{quorum: (*layout.Layout).Quorum, leaversVouch: true, helpersVouch: true, latestGoesOn: true, votesAttest: true}

// CROUPIER_EPOCH_BOUNDS gives other bounds, as SEATS,DROPS,ACTIONS,CHANGES. 5,3,4,1 takes a few minutes.
func TestEveryChangeOfEpochKeepsOneLog(t *testing.T) {
	all := []bounds{{seats: 5, drops: 2, actions: 3, changes: 1}, {seats: 5, drops: 3, actions: 3}}
	if text := os.Getenv("CROUPIER_EPOCH_BOUNDS"); text != "" {
		var b bounds
		if _, err := fmt.Sscanf(text, "%d,%d,%d,%d", &b.seats, &b.drops, &b.actions, &b.changes); err != nil || b.seats >= len(modelSeats{}) {
			t.Fatalf("CROUPIER_EPOCH_BOUNDS is SEATS,DROPS,ACTIONS,CHANGES, with at most five seats: %q", text)
		}
		all = []bounds{b}
	}
	for _, b := range all {
		s := search{bounds: b, rules: realRules}
		if s.run(); s.broken != "" {
			t.Fatal(s.broken)
		}
		t.Logf("%d states within %+v", s.states, b)
	}
}

func TestTheSearchFindsTheLossOfEachRule(t *testing.T) {
	keeping := func(earlier func([]game.Seats) []game.Seats) func(*rules) {
		return func(r *rules) {
			r.quorum = func(l *layout.Layout, remaining game.Seats) bool {
				return (&layout.Layout{Attendance: l.Attendance, Earlier: earlier(l.Earlier)}).Quorum(remaining)
			}
		}
	}
	for name, remove := range map[string]func(*rules){
		"a majority": func(r *rules) {
			r.quorum = func(l *layout.Layout, remaining game.Seats) bool {
				return (remaining & l.Roster).Count() >= game.MinSeats
			}
		},
		"of earlier rosters":      keeping(func([]game.Seats) []game.Seats { return nil }),
		"of more than the oldest": keeping(func(e []game.Seats) []game.Seats { return e[:min(len(e), 1)] }),
		"verdicts of leavers":     func(r *rules) { r.leaversVouch = false },
		"verdicts of helpers":     func(r *rules) { r.helpersVouch = false },
		"the latest promise":      func(r *rules) { r.latestGoesOn = false },
		"a vote attests":          func(r *rules) { r.votesAttest = false },
	} {
		t.Run(name, func(t *testing.T) {
			for _, b := range []bounds{{3, 3, 4, 0}, {5, 2, 3, 1}, {5, 3, 4, 1}} {
				s := search{bounds: b, rules: realRules}
				remove(&s.rules)
				if s.run(); s.broken != "" {
					t.Logf("within %+v, after %d states, %s", b, s.states, s.broken)
					return
				}
			}
			t.Error("nothing goes wrong without it")
		})
	}
}
