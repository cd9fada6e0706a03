package machine

import (
	"encoding/hex"
	"slices"
	"strconv"

	"github.com/croupier/croupier/internal/protocol/layout"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// A plan is what follows from the story alone, worked out once for each action.
type plan struct {
	table game.View
	step  *game.Step
}

func (s *Seat) current() *plan {
	if s.plan != nil {
		return s.plan
	}
	v := game.View{
		TableID: hex.EncodeToString(s.ledger.ID[:]), Terms: s.Terms, Players: s.Players[:min(s.Layout.Seats, len(s.Players))], Me: s.Me, Attendance: s.Layout.Attendance, Protocol: s.ledger.Version, Phase: game.Playing,
		Hand: s.Layout.Hand, Head: s.Head, Zones: s.Layout.Stacks(s.Me, s.look, s.Terms), Stocks: s.Layout.Live(),
		Log: slices.Clip(s.Log), LastLog: s.LastLog, Passed: s.Passed,
		Unopened: s.Layout.Unopened(), Counters: s.Layout.Counts(), Results: s.Results, Turn: s.Turns[s.Me],
	}
	if s.Game() != nil {
		v.Referee = s.Game().Referee
	}
	s.plan = &plan{table: v}
	if s.Layout.Closed {
		s.plan.table.Hand--
	} else if step := s.due(&v); step != nil {
		s.plan.step = &game.Step{Name: step.Name, Moves: step.Moves, Needs: step.Needs & v.Roster &^ v.Out}
	}
	return s.plan
}

func (s *Seat) due(v *game.View) *game.Step {
	switch planner, plans := s.Rules.(game.Planner); {
	case s.Layout.Rebuilding != 0:
		return layout.RebuildStep()
	case !s.Layout.Dealt && s.Layout.Acted == 0 && v.Roster.Count() < s.Terms.FewestPlayers() || s.Me > s.Layout.Seats:
		return nil
	case s.Game() != nil:
		return s.Game().Due()
	case plans:
		return planner.Plan(v)
	}
	return nil
}

// table is the view that rules are given: the cards and the log, without the connections.
func (s *Seat) table() *game.View {
	p := s.current()
	v := p.table
	v.Step, v.StepKey = p.step, s.stepKey()
	return &v
}

func (s *Seat) planned() *game.Step { return s.current().step }

func (s *Seat) stepKey() game.StepKey {
	if s.planned() == nil {
		return ""
	}
	return game.StepKey(strconv.Itoa(s.StepSince) + "/" + s.planned().Name)
}

func (s *Seat) phase() game.Phase {
	switch {
	case s.finished:
		return game.Finished
	case s.ledger == nil || (s.Done == 0 && !s.mayAct() && !s.ledger.Stopped() || s.Me > s.Layout.Seats) && !s.stopped():
		return game.Seating
	case s.stopped() || s.Layout.Closed:
		return game.Closing
	}
	return game.Playing
}

// Changed reports whether the last View is out of date in more than its Waiting.
func (s *Seat) Changed() bool {
	return s.view == nil || s.view.Phase != s.phase() || s.view.Changeable && (s.view.Halted != "") != (s.ledger.Stopped() && !s.stopped()) ||
		(s.view.Question != nil) != s.asks() ||
		s.view.Question != nil && (s.view.Question.Index < introductionIndex) != s.awaits(game.Ask) || (s.view.Held != nil) != s.awaits(game.Hold)
}

// View is the table as this seat sees it. It is the same pointer until something in it changes.
func (s *Seat) View() *game.View {
	waiting := s.waiting()
	if !s.Changed() && s.view.Waiting == waiting {
		return s.view
	}
	v := &game.View{Terms: s.Terms, Players: s.Players, Attendance: game.Attendance{Roster: game.AllSeats(len(s.Players))}, Me: s.Me, Hand: 1}
	if s.ledger != nil && s.Me <= s.Layout.Seats {
		v = s.table()
		s.addDrops(v)
		v.Question, v.Held = s.question(game.Ask), s.question(game.Hold)
	}
	v.Phase, v.Waiting = s.phase(), waiting
	if v.Phase != game.Playing {
		v.Step, v.StepKey = nil, ""
	}
	if v.Step != nil {
		v.Ready = s.readySeats()
		if r := s.ledger.Round(s.Done); r != nil && r.Ordered && r.Action.Proposer == 0 {
			v.Ready |= v.Step.Needs.Without(s.Me)
		}
	}
	for _, r := range s.peers[1 : len(v.Players)+1] {
		v.Links = append(v.Links, game.Link{Up: r.up && r.problem == "", Problem: r.problem})
	}
	if len(s.Events) > 0 {
		v.Offset = s.Events[len(s.Events)-1].Offset
	}
	if s.finished {
		v.Result = s.result()
	}
	s.view = v
	return v
}

func (s *Seat) addDrops(v *game.View) {
	if v.Changeable = s.changeable(); !v.Changeable {
		return
	}
	s.peers[s.Me].status.drops = s.status().drops
	for _, r := range s.peers[1 : len(v.Players)+1] {
		v.Drops = append(v.Drops, r.status.drops&(v.Roster|s.Layout.Prior())&^s.alreadyDropped())
	}
	if l := s.ledger; l.Stopped() && !s.stopped() {
		v.Suspects, v.Halted = l.Culprits(), l.Grievance()
		if v.Halted == "" {
			v.Halted = s.names(v.Suspects) + " aborted"
		}
	}
}

// missing is the seats that this one needs a message from.
func (s *Seat) missing() game.Seats {
	switch {
	case s.finished:
		return 0
	case s.ledger == nil:
		return s.peers.where(func(r *remote) bool { return r.seedHash == nil || !r.up || r.problem != "" })
	case s.stopped():
		if unopened := s.unopened(); unopened != 0 {
			return unopened
		}
		return s.silent(wire.Outcome)
	case s.ledger.Stopped():
		return s.ledger.Culprits()
	case s.holdingUpPromise() != 0:
		return s.holdingUpPromise()
	case s.hasPromised() && (s.plays() || s.remaining() != 0):
		return s.holdingUpDrop()
	case !s.mayAct():
		return s.unreported(s.ledger.Layout.Roster)
	case s.work.owed() != 0 || s.Done < s.ledger.Floor:
		return s.work.owed()
	}
	r := s.ledger.Round(s.Done)
	switch {
	case r.Ordered && !r.Decided:
		return voters(r)
	case !r.Ordered && s.obstructers() != 0:
		return s.obstructers()
	case !r.Ordered && !s.Layout.Closed && s.Me != s.orderer() && s.awaitsOrder():
		return game.SeatsOf(s.orderer())
	}
	return s.ledger.Missing(r).Without(s.Me)
}

func (s *Seat) awaitsOrder() bool {
	step := s.planned()
	return s.request != nil || step != nil && step.Needs&^s.readySeats() == 0
}

// waiting follows the seats' own word on whom they wait for, to those that wait
// for nobody. That word may be a lie, so it clears the seats on the way only
// if this one cannot reach those at the end either.
func (s *Seat) waiting() game.Seats {
	missing, needed := s.missing()&game.AllSeats(len(s.peers)-1), s.others()
	if s.ledger != nil {
		// Or a seat could stall for ever behind one that sits out, which nobody can drop.
		needed &= s.ledger.Layout.Roster | s.remaining() | missing
	}
	blamedBy := func(seat int) game.Seats {
		if blamed := s.peers[seat].status.waiting; !blamed.Has(seat) {
			return blamed & needed
		}
		return 0
	}
	var involved, causes game.Seats
	for next := missing; next != 0; next &^= involved {
		seat := next.First()
		involved |= game.SeatsOf(seat)
		if next |= blamedBy(seat); blamedBy(seat) == 0 {
			causes |= game.SeatsOf(seat)
		}
	}
	if causes == 0 || causes&s.peers.where(func(r *remote) bool { return r.up }) != 0 {
		return involved
	}
	return causes
}
