package evenings

import (
	"errors"
	"fmt"
	"runtime/debug"
	"testing"

	"github.com/croupier/croupier/internal/testing/testenv"
	"github.com/croupier/croupier/peer/game"
)

// An event is something that a run should come across.
type event string

const (
	aJoin          event = "a join"
	aLeave         event = "a leave"
	aReturn        event = "a dropped seat's return"
	aDrop          event = "a drop"
	twoDrops       event = "two seats dropped at once"
	aRebuild       event = "a finished rebuild"
	aDropInRebuild event = "a drop during a rebuild"
	aCallOff       event = "a drop called off"
	aHelper        event = "a call-off with outsiders"
	aDispute       event = "a disputed action"
	aPartition     event = "a partition"
	aRestart       event = "a restart"
	aConviction    event = "a conviction"
	aFork          event = "a fork"
	aClose         event = "a close"
)

var events = []event{aJoin, aLeave, aReturn, aDrop, twoDrops, aRebuild, aDropInRebuild, aCallOff, aHelper, aDispute, aPartition, aRestart, aConviction, aFork, aClose}

func (e *evening) note(r record) {
	is := func(what event, happened bool) { e.happened[what] = e.happened[what] || happened }
	is(aJoin, r.Seats() > r.Founders)
	is(aConviction, r.Convicted() != 0)
	is(aClose, r.Complete())
	for _, round := range r.log {
		before := round.Before.Layout
		if d := round.Drop; d != nil {
			is(aDrop, d.Dropped != 0)
			is(twoDrops, d.Dropped.Count() > 1)
			is(aDropInRebuild, d.Dropped != 0 && before.Rebuilding != 0)
			is(aCallOff, d.Dropped == 0)
			is(aHelper, d.By&^before.Roster != 0)
			is(aDispute, d.Disputed != 0)
		} else if round.Accepted() {
			is(aLeave, round.Action.ChangesSeats() && round.Action.Moves[0].Kind == game.KindLeave)
			is(aReturn, before.Dropped&round.Roster != 0)
			is(aRebuild, before.Rebuilding != 0 && round.After.Layout.Rebuilding == 0)
		}
	}
}

func (e *evening) check() error {
	records, err := e.readRecords()
	problems := []error{err, e.misblamed, e.tape.checkSignatures(), e.checkLeaks()}
	for i, r := range records {
		e.note(r)
		problems = append(problems, e.checkVerdict(r), e.checkEnding(r, records))
		sameLog := game.SeatsOf(r.view.Me)
		for _, other := range records[:i] {
			if _, differ := parting(r, other); !differ {
				sameLog |= game.SeatsOf(other.view.Me)
			}
			problems = append(problems, e.checkPair(other, r))
		}
		problems = append(problems, e.CheckCards(sameLog))
	}
	return errors.Join(problems...)
}

func (e *evening) runAndCheck() (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%v\n%s", p, debug.Stack())
		}
	}()
	e.run()
	return e.check()
}

func TestNoEveningDividesOrConvictsHonestSeatsOrLeaksACard(t *testing.T) {
	calm, cheated := map[event]int{}, map[event]int{}
	first, last := testenv.Seeds(t, 30)
	for seed := first; seed <= last; seed++ {
		e, counts := newEvening(seed), cheated
		if err := e.runAndCheck(); err != nil {
			t.Errorf("seed %d, with dishonest seats %v: %v\nrepeat it with CROUPIER_SEEDS=%[1]d-%[1]d", seed, e.dishonest, err)
		}
		if first == last {
			for _, n := range e.honest() {
				v := n.View()
				t.Logf("seat %d ends in phase %v on %.2x with %+v, and waits for %v (%s)", v.Me, v.Phase, v.Head[:], v.Attendance, v.Waiting, v.Halted)
			}
			t.Logf("all that was signed:\n%v", e.tape)
		}
		if e.dishonest == 0 {
			counts = calm
		}
		for _, what := range events {
			if e.happened[what] {
				counts[what]++
			}
		}
	}
	for _, what := range events {
		if t.Logf("%-26s %6d evenings with dishonest seats, %6d without", what, cheated[what], calm[what]); cheated[what] == 0 && last-first >= 499 {
			t.Errorf("no evening with a dishonest seat had %s", what)
		}
	}
}
