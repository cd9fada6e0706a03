package ledger

import (
	"fmt"
	"slices"

	"github.com/croupier/croupier/internal/protocol/deal"
	"github.com/croupier/croupier/internal/protocol/layout"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// A Shuffle is a stock that the record still holds, with all its messages. It
// is let go once it has passed and has been opened, or never can be.
type Shuffle struct {
	deal.DealtStock
	History
	Transfers []*deal.Transfer
	Opened    game.Seats // whose round seeds match what they published

	roundSeeds [game.MaxSeats + 1]*openedSeed
	seedsTaken game.Seats // whose table seeds have been put to it
}

// History is what the log did with a stock. Its transfers follow from that.
type History struct {
	Info      *layout.LiveStock // as it was shuffled
	Roster    game.Seats
	FirstHand int // in which it was used, or 0
	Passed    bool
	Dealings  []Dealing // the first is the shuffle
}

// A Dealing is one action's part in a stock.
type Dealing struct {
	deal.Call
	Hand    int
	Grants  []layout.Grant
	Rebuild *layout.Rebuild
}

// Hand is the hand that the stock was made for.
func (h History) Hand() int { return max(h.FirstHand, h.Info.Hand) }

// Rebuilt reports whether a drop has put other cards in some of the stock's positions than its first shuffle did.
func (h History) Rebuilt() bool {
	return slices.ContainsFunc(h.Dealings, func(d Dealing) bool { return d.Rebuild != nil })
}

// Preparing lists the transfers of the deck that is being shuffled ahead of its use. No round waits for them.
func (l *Ledger) Preparing() []*deal.Transfer {
	if info := l.Layout.Prepared; info != nil && l.stocks[info.Number] != nil && !l.Layout.Closed {
		return l.stocks[info.Number].Transfers
	}
	return nil
}

func (l *Ledger) placeTransfer(r *Round, m *wire.Message) {
	t := l.transfers[m.Place]
	switch {
	case t != nil && t.Message == nil:
		l.fill(t, m)
	case t != nil:
	case !l.onLog(m, r.Log):
	case !r.Accepted():
		// Its sender may have been shown a yes. Stopping brings the votes out.
		l.stray(m, fmt.Sprintf("acted on action %d, which was refused", r.Index))
	case !slices.Contains(r.Calls, m.Place):
		l.convict(RuleUngranted, fmt.Sprintf("sent a %s message that the log never called for", wire.Name(m.Kind)), m)
	}
}

func (l *Ledger) fill(t *deal.Transfer, m *wire.Message) {
	t.Message = m
	if s := l.stocks[t.Subject]; l.onLog(m, t.Log) {
		if s.Take(t); !slices.Contains(l.unchecked, s) {
			l.unchecked = append(l.unchecked, s)
		}
	}
}

// CheckTransfers judges those that were waiting for the rest of their batch, and leaves the log where it is.
func (l *Ledger) CheckTransfers() { l.atOnce(l.checkTransfers) }

func (l *Ledger) checkTransfers() {
	// A charge is weighed now, or a drop could take its evidence back before an audit had looked at it.
	hurry := l.hurry || l.Layout.Closed || l.Stopped() || len(l.charges) > 0
	l.unchecked = slices.DeleteFunc(l.unchecked, func(s *Shuffle) bool { return !s.Check(hurry) })
}
