package ledger

import (
	"bytes"
	"fmt"

	"github.com/croupier/croupier/internal/protocol/layout"
	"github.com/croupier/croupier/internal/protocol/referee"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// A Position is the table between two actions.
type Position struct {
	Layout *layout.Layout
	Head   wire.Hash // the log hash after the last accepted action
	// Turns holds, by seat, the number of actions when its turn last changed.
	Turns [game.MaxSeats + 1]int
	// Turn and Phase are the referee's, as its public board last had them.
	Turn  game.Seats
	Phase string

	game *referee.State // nil with no referee
}

// Game is the referee's state, or nil if the table has none or the record is read without it.
func (p *Position) Game() *referee.State { return p.game }

// A Proposal is a legal action and what it would do.
type Proposal struct {
	Action game.Action
	Effect *layout.Effect // nil if the action is illegal, or is from a checkpoint
	ruling *referee.Ruling
	ticket *wire.Message // of a proposer outside the roster
}

// Try works out what an action would do at a position.
func (l *Ledger) Try(at *Position, a game.Action) (p Proposal, err error) {
	p.Action = a
	if p.Effect, err = l.apply(at, a); err == nil && at.game != nil {
		if p.ruling, err = at.game.Judge(a); err != nil {
			p.Effect = nil
		}
	}
	return p, err
}

// Make is Try for an action that may be a referee's command, whose moves it fills in.
func (l *Ledger) Make(at *Position, a game.Action) (p Proposal, err error) {
	if at.game == nil || a.Command == nil {
		return l.Try(at, a)
	}
	if p.ruling, err = at.game.Make(*a.Command); err == nil {
		p.Action = p.ruling.Action
		p.Action.ID = a.ID
		p.Effect, err = l.apply(at, p.Action)
	}
	return p, err
}

func (l *Ledger) apply(at *Position, a game.Action) (*layout.Effect, error) {
	return at.Layout.Apply(l.forLayout(), a)
}

func (l *Ledger) forLayout() layout.Setting {
	return layout.Setting{Terms: l.Terms, Players: l.Players, Protocol: l.Version, FaceUp: l.FaceUp}
}

// OrderOf is the body of the order for the next action.
func (l *Ledger) OrderOf(a game.Action) *wire.Body {
	body := &wire.Body{Log: l.Log[:], Proposal: wire.EncodeAction(a)}
	if a.Proposer != 0 && !l.Layout.Roster.Has(a.Proposer) {
		body.Attached = append(body.Attached, l.Ticket(a.Proposer).Alone())
	}
	if l.game != nil {
		body.State = l.game.Hash()
	}
	return body
}

// read judges an order. An illegal action can hold anything, so none of it is shown to anyone.
func (l *Ledger) read(order *wire.Message) Proposal {
	p, err := l.Try(&l.Position, wire.DecodeAction(order.Body.Proposal))
	ticketed := (l.All() &^ l.Layout.Roster).Has(p.Action.Proposer)
	if l.game != nil && !bytes.Equal(order.Body.State, l.game.Hash()) {
		l.stray(order, fmt.Sprintf("ordered action %d on another state of the game", order.Action))
	} else if !l.blockedByRebuild(p.Action) {
		if ticketed {
			p.ticket = l.ticketIn(order, p.Action)
		}
		switch {
		case err == nil && (p.Action.Proposer == 0 || l.Layout.Roster.Has(p.Action.Proposer) || p.ticket != nil):
			return p
		case p.ticket != nil:
			// It is refused, but used up, so that its seat can ask for something else.
			return Proposal{Action: ActionOf(p.ticket), ticket: p.ticket}
		}
	}
	return Proposal{Action: game.Action{Proposer: order.From}}
}

func (l *Ledger) cards() referee.Cards {
	return referee.Cards{Terms: l.Terms, Players: l.Players, Layout: l.Layout, FaceUp: l.FaceUp}
}

// consult shows the referee what an accepted action made public.
func (l *Ledger) consult(r *Round) {
	outcome, err := r.ruling.Settle(l.cards(), r.Effect)
	if err != nil {
		l.stop(0, fmt.Sprintf("the rules cannot go on after action %d: %v", r.Index, err))
		return
	}
	l.game, r.Told, r.Result = outcome.State, outcome.Told, outcome.Result
	for _, foul := range outcome.Fouls {
		// Its vote signs the log, and so the command that the cards refute.
		if vote := r.Vote(foul.Seat); vote != nil {
			l.record(game.Fault{Rule: RuleFoul, Reason: foul.Reason}, vote)
		}
	}
	board := l.game.Board()
	changed := board.Turn ^ l.Turn
	if r.Action.Command != nil {
		if changed |= game.SeatsOf(r.Action.Proposer); r.Action.Proposer == 0 || board.Phase != l.Phase {
			changed = l.All()
		}
	}
	if r.Drop != nil || r.Effect.TakesOut != 0 && board.Phase != l.Phase {
		changed = l.All()
	}
	for seat := range (changed & l.All()).All() {
		l.Turns[seat] = r.Index + 1
	}
	l.Turn, l.Phase = board.Turn, board.Phase
}
