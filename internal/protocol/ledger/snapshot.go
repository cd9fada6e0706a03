package ledger

import (
	"cmp"
	"errors"
	"slices"

	"github.com/croupier/croupier/internal/protocol/referee"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// A Snapshot is a live ledger between two actions. Its size depends on the
// stocks that it holds, and on the hands before them only by their seedHistory.
type Snapshot struct {
	State        state
	Stocks       []History
	Rulings      []Ruling    // of the rounds just before the next
	Audits       []AuditPlan // that wait for verdicts
	Strays       []game.Stray
	Envelopes    [][]byte
	Method, Game []byte
}

// Snapshot returns nil unless the table is playing, with no abort or fault behind it, and the next action is undecided.
func (l *Ledger) Snapshot() *Snapshot {
	next := l.Round(l.Next)
	if next.Decided || l.Layout.Closed || l.Stopped() || len(l.parting.messages)+len(l.faults) > 0 {
		return nil
	}
	snap := &Snapshot{State: l.state, Strays: l.strays, Method: l.method.Save()}
	if l.game != nil {
		snap.Game = l.game.JSON
	}
	for index := l.Floor; index < l.Next; index++ {
		snap.Rulings = append(snap.Rulings, l.rounds[index].Ruling)
	}
	for _, a := range l.audits {
		snap.Audits = append(snap.Audits, a.AuditPlan)
	}
	var old []*wire.Message
	for _, s := range l.allStocks() {
		snap.Stocks = append(snap.Stocks, s.History)
		for _, t := range s.Transfers {
			if t.Message != nil && l.Round(t.Action) == nil {
				old = append(old, t.Message)
			}
		}
	}
	for _, e := range append(Envelopes(old), l.Recent()...) {
		snap.Envelopes = append(snap.Envelopes, e.Bytes())
	}
	return snap
}

// Restore makes a live ledger of a snapshot.
func Restore(t *wire.Charter, book *game.Rulebook, snap *Snapshot) (*Ledger, error) {
	l, err := start(t, book, snap)
	if err != nil {
		return nil, err
	}
	l.live, l.strays = true, snap.Strays
	for _, h := range snap.Stocks {
		l.replan(h)
	}
	for i, ruling := range snap.Rulings {
		index := l.Next - len(snap.Rulings) + i
		l.rounds[index] = &Round{Index: index, Ordered: true, Decided: true, Settled: true, Ruling: ruling}
	}
	for _, a := range snap.Audits {
		l.startAudit(a)
	}
	var messages []*wire.Message
	for _, data := range snap.Envelopes {
		e, err := t.Unmarshal(data)
		if err != nil || slices.ContainsFunc(e.Messages, func(m *wire.Message) bool { return m.Decode() != nil }) {
			return nil, errors.New("a message in the checkpoint cannot be read")
		}
		messages = append(messages, e.Messages...)
	}
	// One envelope can hold bodies of several actions and stocks. In this order each follows all that it rests on.
	slices.SortStableFunc(messages, func(a, b *wire.Message) int {
		return cmp.Or(cmp.Compare(a.Action, b.Action), cmp.Compare(a.Kind, b.Kind))
	})
	next := slices.IndexFunc(messages, func(m *wire.Message) bool { return m.Action >= l.Next })
	if next < 0 {
		next = len(messages)
	}
	l.readmit(messages[:next])
	if book != nil {
		// Only now are the faces of the public cards known.
		if l.game, err = referee.Start(book, l.cards(), t.Founders, snap.Game); err != nil {
			return nil, err
		}
	}
	l.readmit(messages[next:])
	return l, nil
}

func (l *Ledger) readmit(messages []*wire.Message) {
	for _, m := range messages {
		l.admit(m)
		l.advance()
	}
}
