package ledger

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// An Audit is every seat's word on what one action ended: a hand, some stocks, or the table.
type Audit struct {
	AuditPlan

	// Once it has passed.
	Released    []*Shuffle // the stocks that the record is done with
	HandsPassed int        // the ledger's

	ledger *Ledger
}

// An AuditPlan is what an audit covers.
type AuditPlan struct {
	Index  int // of the action
	Epoch  int
	Signed game.Seats // whose verdicts are held
	Seeds  bool       // the seats publish their table seeds for it
	Log    wire.Hash
	Roster game.Seats
	// The stocks that pass, those that are opened, and those that no longer can be.
	Passes, Opens, Forgets []int
	Ends                   int // the hand that the action ends, or 0
	Closes                 bool
}

// Audits lists the audits that have not passed.
func (l *Ledger) Audits() []*Audit { return l.audits }

func (l *Ledger) planAudit(r *Round) {
	e := r.Effect
	p := AuditPlan{Index: r.Index, Epoch: r.Epoch, Seeds: e.After.Closed && l.publishesSeeds(), Log: r.Log, Roster: r.Roster, Passes: e.Opens, Opens: e.Opens, Closes: e.After.Closed}
	if !l.family.PassesByOpening {
		if p.Passes, p.Forgets = e.Retires, e.Forgets; e.After.Hand != r.Hand {
			p.Ends = r.Hand
		}
	}
	if r.Drop != nil {
		l.takeOver(r, &p)
	}
	// The verdicts on a change of roster show that all who go have seen it, before the rest go on alone.
	if len(p.Passes)+len(p.Opens)+len(p.Forgets) > 0 || p.Ends != 0 || p.Closes || r.Drop != nil || e.After.Roster != r.Roster {
		l.startAudit(p)
	}
}

func (l *Ledger) startAudit(p AuditPlan) {
	a := &Audit{AuditPlan: p, ledger: l}
	if r := l.rounds[p.Index]; r != nil {
		r.Audit, r.Audited = a, true
	}
	l.audits = append(l.audits, a)
}

// takeOver lets what waited for a dropped seat's verdict pass on those of the rest. Nothing is opened.
func (l *Ledger) takeOver(r *Round, p *AuditPlan) {
	// A seat that only helped to make up the majority must vouch too, or it could go on to make up another.
	p.Roster |= l.Layout.Prior() & r.Drop.By
	p.Forgets, p.Opens, p.Seeds = slices.Concat(p.Forgets, p.Opens), nil, false
	for _, a := range l.audits {
		r.Merged = append(r.Merged, a.AuditPlan)
		p.Passes, p.Forgets, p.Ends = slices.Concat(a.Passes, p.Passes), slices.Concat(a.Opens, a.Forgets, p.Forgets), max(a.Ends, p.Ends)
	}
	l.audits = nil
}

// VerdictOf is the body of a verdict on an audit whose action has settled.
func (l *Ledger) VerdictOf(a *Audit) *wire.Body {
	body := &wire.Body{Log: a.Log[:], Opens: wire.OpensDigest(a.Opens), Closes: a.Closes}
	if !l.family.PassesByOpening {
		// So no hand passes between seats that were given different decks for the next.
		body.State = slices.Clone(l.rounds[a.Index].Outcome[:])
	}
	return body
}

func (l *Ledger) placeInAudit(r *Round, m *wire.Message) {
	switch a := r.Audit; {
	case !l.onLog(m, r.Log):
	case m.Kind == wire.Opening:
		for _, s := range a.stocks(a.Opens) {
			l.supply(s, m)
		}
	case !l.family.PassesByOpening && !r.Settled:
	case opensAsLogged(m, a.Opens, a.Closes) && bytes.Equal(m.Body.State, l.VerdictOf(a).State):
		a.Signed |= game.SeatsOf(m.From)
	default:
		l.stray(m, fmt.Sprintf("signed a verdict that does not fit action %d", r.Index))
	}
}

func (a *Audit) stocks(numbers []int) []*Shuffle {
	var stocks []*Shuffle
	for _, number := range numbers {
		if s := a.ledger.stocks[number]; s != nil {
			stocks = append(stocks, s)
		}
	}
	return stocks
}

// SeedsDue reports whether the table seeds are to be published now. They wait for the verdicts of
// those who have gone, which may need a drop called off: a seat that has published its seed cannot do that.
func (a *Audit) SeedsDue() bool {
	return a.Seeds && !slices.ContainsFunc(a.ledger.audits, func(e *Audit) bool { return e.Roster&^e.Signed&^a.Roster != 0 })
}

// overdue is the seats that should have opened by now.
func (a *Audit) overdue() game.Seats {
	if a.Seeds && !a.SeedsDue() {
		return 0
	}
	return a.Unopened()
}

// Unopened is the seats that have yet to open properly.
func (a *Audit) Unopened() game.Seats {
	var seats game.Seats
	for _, s := range a.stocks(a.Opens) {
		seats |= a.Roster & s.Roster &^ s.Opened
	}
	if a.Seeds {
		seats |= a.Roster & a.ledger.Without(wire.Seed)
	}
	return seats
}

// Uncleared is the senders of messages, to or from the record's owner, that
// are missing or could still be wrong.
func (a *Audit) Uncleared() game.Seats {
	var seats game.Seats
	for _, s := range a.stocks(a.Passes) {
		for _, t := range s.Transfers {
			if !t.Cleared && !t.Unrecorded && t.Concerns(a.ledger.Owner) {
				seats |= game.SeatsOf(t.From)
			}
		}
	}
	return seats
}

// examine judges whatever has been opened, and passes the audits that are complete.
func (l *Ledger) examine() {
	var seeds []*wire.Message
	for _, m := range l.parting.messages {
		if m.Kind == wire.Seed {
			seeds = append(seeds, m)
		}
	}
	if len(seeds) > 0 {
		for _, s := range l.Stocks() {
			l.replay(s, seeds)
		}
	}
	for _, a := range l.audits {
		for _, s := range a.stocks(a.Opens) {
			l.replay(s, nil)
		}
	}
	for len(l.audits) > 0 && l.pass(l.audits[0]) {
		l.audits = l.audits[1:]
	}
}

func (l *Ledger) replay(s *Shuffle, tableSeeds []*wire.Message) {
	for _, m := range tableSeeds {
		if !s.seedsTaken.Has(m.From) {
			s.seedsTaken |= game.SeatsOf(m.From)
			l.supply(s, m)
		}
	}
	for seat := range s.Roster.All() {
		l.open(s, seat)
	}
	// While the game goes on every seat will open, so wait and replay once.
	s.Replay(l.Stopped())
}

func (l *Ledger) pass(a *Audit) bool {
	// Under sealed the verdicts alone decide, so that records agree in whichever order they find a fault.
	if a.Roster&^a.Signed != 0 || a.Index >= l.Next || a.Unopened()|a.Uncleared() != 0 || l.family.PassesByOpening && l.convicted != 0 || l.mayBeTakenBack(a) {
		return false
	}
	for _, s := range a.stocks(a.Passes) {
		s.Passed = true
	}
	if a.Released = a.stocks(slices.Concat(a.Opens, a.Forgets)); a.Closes {
		a.Released = l.Stocks()
	}
	for _, s := range a.Released {
		if l.publishesSeeds() {
			l.Seeds.add(s)
		}
		l.release(s)
	}
	l.Final = a.Index + 1
	l.StocksPassed, l.HandsSigned = l.StocksPassed+len(a.Passes), max(l.HandsSigned, a.Ends)
	a.HandsPassed = l.HandsPassed()
	l.progress = append(l.progress, Progress{Passed: a})
	return true
}

// HandsPassed is the number of hands, from the first, that have passed.
func (l *Ledger) HandsPassed() int {
	passed := l.Layout.Hand - 1
	if l.Layout.Closed {
		passed = l.HandsPlayed
	}
	if !l.family.PassesByOpening {
		return min(passed, l.HandsSigned)
	}
	for _, s := range l.stocks {
		if s.FirstHand != 0 {
			passed = min(passed, s.FirstHand-1)
		}
	}
	return passed
}
