package machine

import (
	"maps"
	"slices"

	"github.com/croupier/croupier/internal/protocol/deal"
	"github.com/croupier/croupier/internal/protocol/layout"
	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// story is the table as far as this seat has finished its part in it, which
// can be one action behind the ledger.
type story struct {
	Done int // the number of actions
	ledger.Position
	StepSince    int // the number of actions when the planned step came due
	Passed       int
	Drops        [game.MaxSeats + 1]int // how often each seat has been dropped
	Refusals     [game.MaxSeats + 1]int // by seat: the plan's steps that it has refused since the hand began or the roster changed
	Results      []game.HandResult
	Log, LastLog []game.Entry
	Events       []game.Event // at least those of this hand and the last
	Forgotten    uint64       // the offset of the last event that is no longer kept
}

// Each action has two offsets: one for its entry and one for its audit.
func entryOffset(action int) uint64 { return 2*uint64(action) + 1 }

// resultOffset follows every other, and is exact as a JSON number.
const resultOffset = 1 << 52

func (s *Seat) open(l *ledger.Ledger) {
	s.ledger, s.Position = l, l.Position
	s.notePlayers()
	s.holders, s.said, s.view = map[int]deal.Holder{}, map[wire.Place]bool{}, nil
}

// follow brings the story up to the ledger, as far as this seat's own cards allow.
func (s *Seat) follow() {
	for _, p := range s.ledger.Progress() {
		if p.Undone != nil {
			s.takeBack(p.Undone)
		} else {
			s.progress = append(s.progress, p)
		}
	}
	for s.notePlayers(); ; s.progress = s.progress[1:] {
		r := s.ledger.Round(s.Done)
		if len(s.progress) > 0 {
			if r = s.progress[0].Settled; r == nil {
				s.passed(s.progress[0].Passed)
				continue
			}
		}
		if r == nil || !r.Decided || !s.isDroppedLater(s.Me) && !s.doWork(r) || !r.Settled {
			return
		}
		s.finish(r)
	}
}

// doWork reads what has come for a round, and reports whether this seat's part in it is done.
func (s *Seat) doWork(r *ledger.Round) bool {
	if s.work.round != r {
		s.work = newWork(r, r.Transfers, s.Me)
	}
	if s.ledger.Next > r.Index+1 && len(s.work.unread) > 0 {
		s.ledger.CheckTransfers() // a drop has followed, so the rest of a batch may never come
	}
	s.work.unread = slices.DeleteFunc(s.read(s.work.unread), func(t *deal.Transfer) bool { return s.isDroppedLater(t.From) })
	s.work.unsent = slices.DeleteFunc(s.work.unsent, func(t *deal.Transfer) bool { return t.Message != nil })
	return len(s.work.unread)+len(s.work.unsent) == 0
}

// isDroppedLater reports whether the log has gone on without a seat, which so need not finish its part.
func (s *Seat) isDroppedLater(seat int) bool {
	return slices.ContainsFunc(s.progress, func(p ledger.Progress) bool {
		return p.Settled != nil && p.Settled.Drop != nil && p.Settled.Drop.Dropped.Has(seat)
	})
}

// takeBack forgets the actions that a drop has taken back.
func (s *Seat) takeBack(u *ledger.Undone) {
	s.progress = slices.DeleteFunc(s.progress, func(p ledger.Progress) bool { return p.Settled != nil && p.Settled.Index >= u.Index })
	s.work, s.ballot, s.view, s.plan, s.holders = work{}, nil, nil, nil, map[int]deal.Holder{}
	s.accused = 0 // the ledger may have let go of some faults
	s.durable, s.relayedVotes, s.relayedRest = min(s.durable, u.Index), min(s.relayedVotes, u.Index), min(s.relayedRest, u.Index)
	if s.Done <= u.Index {
		return
	}
	if s.Layout.Hand != u.To.Layout.Hand {
		s.Log, s.LastLog = s.LastLog, nil
	}
	s.Done, s.Position = u.Index, u.To
	s.Log = slices.DeleteFunc(slices.Clone(s.Log), func(e game.Entry) bool { return e.Index >= u.Index })
	s.Results = slices.DeleteFunc(slices.Clone(s.Results), func(r game.HandResult) bool { return r.Hand >= s.Layout.Hand })
	s.emit(game.Event{Undone: &u.Index})
}

func (s *Seat) finish(r *ledger.Round) {
	step, due, orderer := s.planned(), s.stepKey(), s.orderer()
	s.Done, s.work, s.ballot, s.view, s.plan = r.Index+1, work{}, nil, nil, nil
	maps.DeleteFunc(s.said, func(p wire.Place, _ bool) bool { return p.Action < r.Index && wire.HasAction(p.Kind) })
	e := r.Entry()
	if r.Accepted() {
		s.Position, e.Cards = r.After, s.faces(e.Cards)
		s.Log = append(s.Log, e)
	}
	if e.Result != nil && (len(e.Result.Lines) > 0 || !s.Layout.Closed) {
		s.Results = append(slices.Clip(s.Results[max(0, len(s.Results)+1-game.KeptResults):]), *e.Result)
	}
	s.emit(game.Event{Offset: entryOffset(r.Index), Entry: &e})
	s.countRefusals(r, step)
	if s.Layout.Hand != r.Hand {
		s.forgetBefore(r.Hand)
		s.Log, s.LastLog, s.Passed = nil, s.Log, r.HandsPassed
	}
	switch planned := r.Action.Proposer == 0; {
	case planned && r.Accepted() || s.stepKey() != due:
		// A next is for one step, and lapses even if that step comes due again.
		s.StepSince, s.ready = s.Done, ""
	case planned && s.Me != s.orderer() && s.peers[s.orderer()].agreed:
		s.peers[s.orderer()].told = s.status()
		s.sendStatus(s.orderer())
	}
	if r.Drop != nil {
		for seat := range r.Drop.Dropped.All() {
			s.Drops[seat]++
		}
		if s.withdrawn = 0; s.request != nil {
			s.request.index = nil // the action that it was ordered as is gone
		}
	}
	if s.resolve(e); r.Drop != nil || s.orderer() != orderer {
		s.sendRequest()
		s.tell(s.orderer())
	}
}

// countRefusals counts the votes against a step that this seat found right. Only the orderer knows that those it needed were ready.
func (s *Seat) countRefusals(r *ledger.Round, due *game.Step) {
	if s.Layout.Hand != r.Hand || r.Before.Layout.Roster != s.Layout.Roster {
		clear(s.Refusals[:])
	} else if r.Action.Proposer == 0 && due != nil && (r.Roster &^ r.Against).Has(s.Me) {
		against := r.Against
		if s.Me != r.Roster.First() {
			against &^= due.Needs
		}
		for seat := range against.All() {
			s.Refusals[seat]++
		}
	}
}

func (s *Seat) passed(a *ledger.Audit) {
	for _, stock := range a.Released {
		delete(s.holders, stock.Info.Number)
	}
	s.Passed, s.checkpointDue, s.view = a.HandsPassed, true, nil
	if s.plan != nil {
		s.plan.table.Passed = s.Passed
	}
	s.emit(game.Event{Offset: entryOffset(a.Index) + 1, Audit: &game.Audit{Stocks: a.Passes, Opened: a.Opens, Passed: s.Passed}})
}

// emit keeps the offsets rising where a drop has used an action's index again.
func (s *Seat) emit(e game.Event) {
	if last := len(s.Events) - 1; last >= 0 && e.Offset <= s.Events[last].Offset {
		e.Offset = s.Events[last].Offset + 1
	}
	s.Events, s.step.Events = append(s.Events, e), append(s.step.Events, e)
}

func (s *story) forgetBefore(hand int) {
	if i := slices.IndexFunc(s.Events, func(e game.Event) bool { return e.Entry != nil && e.Entry.Hand >= hand }); i > 0 {
		s.Events, s.Forgotten = slices.Clone(s.Events[i:]), s.Events[i-1].Offset
	}
}

// History is the events that a restart keeps, and the offset of the last one before them.
func (s *story) History() (events []game.Event, forgotten uint64) { return s.Events, s.Forgotten }

// stock also finds one that the ledger has let go of ahead of this seat, whose verdict it did not need.
func (s *Seat) stock(number int) *ledger.Shuffle {
	for _, p := range s.progress {
		if p.Passed == nil {
			continue
		}
		if i := slices.IndexFunc(p.Passed.Released, func(r *ledger.Shuffle) bool { return r.Info.Number == number }); i >= 0 {
			return p.Passed.Released[i]
		}
	}
	return s.ledger.Stock(number)
}

// faces fills in the cards that this seat has seen.
func (s *Seat) faces(touches []game.Touch) []game.Touch {
	touches = slices.Clone(touches)
	for i, t := range touches {
		if t.SeenBy.Has(s.Me) {
			if stock := s.stock(t.ID.Stock); stock != nil {
				stock.Info.Name(s.Terms, s.look(t.ID), &touches[i].Card)
			}
		}
	}
	return touches
}

func (s *Seat) look(id game.CardID) layout.Mark {
	if s.stock(id.Stock) == nil {
		return layout.Hidden
	}
	return s.holder(id.Stock).Card(id.Position)
}
