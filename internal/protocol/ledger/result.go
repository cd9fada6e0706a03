package ledger

import (
	"slices"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

func (l *Ledger) admitParting(m *wire.Message) {
	// Once every seat has signed the close, only evidence can change the verdict. Nor can a seat that is not playing.
	if (m.Kind == wire.Abort || m.Kind == wire.Outcome) && (l.Complete() || !l.hasSay(m.From) && !l.mayComeIn(m.From)) {
		return
	}
	l.parting.put(m)
	l.changes++
	switch m.Kind {
	case wire.Seed:
		l.takeTableSeed(m)
	case wire.Accusation:
		l.hear(m)
	}
}

// Complete reports whether the table has closed and its last audit has passed.
func (l *Ledger) Complete() bool { return l.Layout.Closed && len(l.audits) == 0 }

func (l *Ledger) hasSay(seat int) bool { return l.Layout.Roster.Has(seat) || seat == l.Owner }

// mayComeIn reports whether a seat has a ticket waiting, in whose place it cannot ask to leave.
func (l *Ledger) mayComeIn(seat int) bool {
	return l.Ticket(seat) != nil && !l.Ticket(seat).Body.Closes
}

// Abort is the first abort of a seat that has not been dropped since, or nil.
func (l *Ledger) Abort() *wire.Message {
	if i := slices.IndexFunc(l.parting.messages, func(m *wire.Message) bool { return m.Kind == wire.Abort && l.hasSay(m.From) }); i >= 0 {
		return l.parting.messages[i]
	}
	return nil
}

// Barred is the seats that can play no more: they have stopped for good, or are convicted.
func (l *Ledger) Barred() game.Seats {
	barred := l.convicted
	for _, m := range l.parting.messages {
		if m.Kind == wire.Abort || m.Kind == wire.Outcome && !l.OpensOnAbort() {
			barred |= game.SeatsOf(m.From)
		}
	}
	return barred
}

// Stopped reports whether play cannot go on with this roster, other than by a close.
func (l *Ledger) Stopped() bool {
	return l.Barred()&(l.Layout.Roster|game.SeatsOf(l.Owner)) != 0 || (l.lost || l.trouble != "") && !l.Complete()
}

// Grievance is the owner's reason to stop, if it has one.
func (l *Ledger) Grievance() string {
	switch i := slices.IndexFunc(l.faults, func(f *Fault) bool { return l.hasSay(f.Seat) }); {
	case i >= 0:
		return l.Name(l.faults[i].Seat) + " " + l.faults[i].Reason
	case l.Complete():
		return ""
	case l.lost:
		return "this seat's journal was lost or rolled back: others hold messages of its own that it lacks"
	}
	return l.trouble
}

// Lost reports whether the owner's journal is known to be lost or rolled back.
func (l *Ledger) Lost() bool { return l.lost }

// HasLeft reports whether a seat has left, and all that it played has passed.
func (l *Ledger) HasLeft(seat int) bool {
	return l.Layout.Gone.Has(seat) && l.Ticket(seat) == nil && !l.vouches(seat)
}

// LeavesFromOutside reports whether a seat that sits out has asked to leave, and has nothing more to sign.
func (l *Ledger) LeavesFromOutside(seat int) bool {
	ticket := l.Ticket(seat)
	return !l.Layout.Roster.Has(seat) && (l.Layout.Leaving.Has(seat) || ticket != nil && ticket.Body.Closes) && !l.vouches(seat)
}

func (l *Ledger) vouches(seat int) bool {
	return slices.ContainsFunc(l.audits, func(a *Audit) bool { return a.Roster.Has(seat) })
}

// MarkLost says that the owner's journal is known to be lost.
func (l *Ledger) MarkLost() { l.lost = true }

// Without is the seats that have not sent a parting message of some kind.
func (l *Ledger) Without(kind wire.Kind) game.Seats {
	seats := l.All()
	for _, m := range l.parting.messages {
		if m.Kind == kind {
			seats = seats.Without(m.From)
		}
	}
	return seats
}

// Result is the verdict on the record so far.
func (l *Ledger) Result() *game.Result {
	r := &game.Result{
		Verdict: game.Incomplete, Closed: l.Layout.Closed, SeedsMatch: l.All() &^ l.Without(wire.Seed) &^ l.reseeded,
		Hands: l.HandsPlayed, Passed: min(l.HandsPassed(), l.HandsPlayed), StocksPassed: l.StocksPassed,
	}
	rigged := map[int]bool{}
	for _, f := range l.faults {
		for _, hand := range f.Rigged {
			if hand <= r.Passed {
				rigged[hand] = true
			}
		}
	}
	r.Passed -= len(rigged)
	if l.game != nil {
		r.Scores = l.game.Board().Scores
	}
	for _, s := range l.strays {
		// A seat that told two stories explains the others' strays.
		if !l.convicted.Has(s.Seat) && !slices.ContainsFunc(l.faults, func(f *Fault) bool { return f.Rule == RuleEquivocation }) {
			r.Strays = append(r.Strays, s)
		}
	}
	for _, f := range l.faults {
		r.Faults = append(r.Faults, f.Fault)
	}
	slices.SortFunc(r.Faults, func(a, b game.Fault) int { return a.Seat - b.Seat })
	for _, m := range l.parting.messages {
		if m.Kind == wire.Abort {
			r.Aborts = append(r.Aborts, game.Abort{
				Seat: m.From, Reason: m.Body.Text, Again: game.Seats(m.Body.Again) & l.All(), Awaited: game.Seats(m.Body.Awaited) & l.All(), Cause: (game.SeatsOf(int(m.Body.Cause)) & l.All()).First(),
			})
		}
	}
	for _, s := range l.Stocks() {
		if !s.Passed {
			r.Unpassed = append(r.Unpassed, s.Info.Number)
		}
	}
	if len(r.Aborts) > 0 && l.OpensOnAbort() || slices.ContainsFunc(l.audits, (*Audit).SeedsDue) {
		r.Withheld = l.Without(wire.Seed) & l.Layout.Roster
	} else if len(r.Aborts) > 0 {
		for _, a := range l.audits {
			r.Withheld |= a.overdue() &^ l.convicted
		}
	}
	r.Left, r.Dropped, r.Unsigned = l.HasLeft(l.Owner) && !l.Complete(), l.EverDropped, l.Layout.Dropped
	if l.Abort() == nil && !r.Left {
		r.Missing = l.missingFromRecord()
	}
	switch {
	case len(r.Faults) > 0:
		r.Verdict = game.Cheated
	case (l.Complete() || r.Left) && len(r.Aborts) == 0 && r.Unsigned == 0:
		r.Verdict = game.Clean
	}
	return r
}

func (l *Ledger) missingFromRecord() game.Seats {
	for _, a := range l.audits {
		if a.Roster&^a.Signed == 0 && a.Unopened() == 0 {
			return a.Uncleared()
		}
	}
	return l.Missing(l.Round(l.Next))
}
