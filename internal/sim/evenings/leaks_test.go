package evenings

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/croupier/croupier/internal/protocol/curve"
	"github.com/croupier/croupier/internal/protocol/deal/sealed"
	"github.com/croupier/croupier/internal/protocol/deal/sealed/proof"
	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// An encrypted card cannot be read without the share of every honest seat in its key, nor traced
// without their permutations. So a leakCheck reads the tape with the honest seats' keys, and
// accounts for every share and permutation that they let out. It asks no ledger what was allowed.
type leakCheck struct {
	*evening
	actions  map[wire.Hash]game.Action // by the log hash that includes them
	accepted map[vote]bool
	shuffles map[int][]*wire.Message // by stock
	cards    map[seatAndStock]map[string]dealtCard
	viewers  map[string]int // by encrypted card: the first seat that it was shown to, or wire.Everyone
	perms    map[string]bool
	factors  map[string]bool // each times the base point
}

const shareSize = 32

var basePoint = curve.Encode(curve.Base.Basepoint())

type vote struct {
	seat int
	log  wire.Hash
}

type seatAndStock struct{ seat, stock int }

// A dealtCard is an encrypted card, and the shuffle that made it.
type dealtCard struct {
	encoded string
	shuffle *wire.Message
}

func (e *evening) checkLeaks() error {
	c := &leakCheck{
		evening: e, actions: map[wire.Hash]game.Action{}, accepted: map[vote]bool{}, shuffles: map[int][]*wire.Message{},
		cards: map[seatAndStock]map[string]dealtCard{}, viewers: map[string]int{}, perms: map[string]bool{},
		factors: map[string]bool{string(basePoint[:]): true},
	}
	for _, m := range e.tape.messages {
		switch m.Kind {
		case wire.Order:
			c.actions[wire.Sum(wire.DomainOrder, m.Body.Log, m.Hash[:])] = wire.DecodeAction(m.Body.Proposal)
		case wire.Vote:
			c.accepted[vote{m.From, m.Log()}] = m.Body.Yes
		case sealed.Shuffle:
			c.shuffles[m.Subject] = append(c.shuffles[m.Subject], m)
		}
	}
	for _, m := range e.tape.messages {
		if problem := c.judge(m); problem != "" {
			return fmt.Errorf("seat %d %s, in %+v", m.From, problem, m.Place)
		}
	}
	return nil
}

func (c *leakCheck) judge(m *wire.Message) (problem string) {
	switch {
	case c.dishonest.Has(m.From):
	case m.Kind == wire.Opening || m.Kind == wire.Seed:
		return "opened a seed"
	case m.Kind == sealed.Shuffle:
		commitment := string(m.Body.Payload[:sha256.Size])
		if c.perms[commitment] {
			return "shuffled twice with one permutation"
		}
		c.perms[commitment] = true
	case m.Kind == sealed.Blind:
		factor := string(m.Body.Payload[sha256.Size:][:shareSize])
		if c.factors[factor] {
			return "blinded with a factor of one, or with one that was used before"
		}
		c.factors[factor] = true
	case m.Kind == sealed.Shares:
		return c.judgeShares(m)
	}
	return ""
}

func (c *leakCheck) judgeShares(m *wire.Message) (problem string) {
	action, shares := c.actions[m.Log()], m.Body.Payload[sha256.Size:][:len(m.Body.Payload)-proof.LotSize(0)]
	tags := action.Label == "rebuild"
	switch {
	case !c.accepted[vote{m.From, m.Log()}] && !c.savedYes(m) || action.Proposer != 0 && action.Command == nil:
		return "gave shares for an action that it had not accepted as a part of the game"
	case !tags && len(shares)/shareSize != revealed(action, m.To):
		return "gave other shares than the action reveals"
	}
	for share := range slices.Chunk(shares, shareSize) {
		card, isCard := c.cardsOf(m.From, m.Subject)[string(share)]
		switch first, shown := c.viewers[card.encoded]; {
		case isCard == tags:
			return "gave a share of a card among the tags, or of something else among the cards"
		case tags:
		case !c.isMixed(card.shuffle, m.From):
			return "gave a share of a deck that it had not shuffled, or that another seat went on to shuffle"
		case !shown:
			c.viewers[card.encoded] = m.To
		case first != m.To && (m.To != wire.Everyone || c.Rulebook == nil && (action.Label != "show" || !showers.Has(first))):
			return fmt.Sprintf("gave a share of a card that was dealt to seat %d", first)
		}
	}
	return ""
}

// savedYes looks in a seat's journal for its vote, which never leaves if the link to the orderer is down.
func (c *leakCheck) savedYes(shares *wire.Message) (yes bool) {
	isYes := func(m *wire.Message) bool {
		return m.Decode() == nil && m.Kind == wire.Vote && m.From == shares.From && m.Log() == shares.Log() && m.Body.Yes
	}
	err := c.Node(shares.From).Records(func(r stored.Record) error {
		if e, err := anyTable.Unmarshal(r.Data); r.Kind == stored.Message && err == nil {
			yes = yes || slices.ContainsFunc(e.Messages, isYes)
		}
		return nil
	})
	return yes && err == nil
}

// revealed counts the cards that an action shows to one seat alone, or to everyone.
func revealed(a game.Action, to int) (cards int) {
	for _, m := range a.Moves {
		if m.Kind == game.KindReveal && (m.To == game.SeatsOf(to) || to == wire.Everyone && m.To.Count() > 1) {
			cards += len(m.Cards)
		}
	}
	return cards
}

// isMixed reports whether a shuffle is the last of a chain that a seat has had its turn in.
func (c *leakCheck) isMixed(last *wire.Message, seat int) (mixed bool) {
	for _, m := range c.shuffles[last.Subject] {
		if m.Log() == last.Log() && m.From < last.From && !c.dishonest.Has(m.From) {
			return false
		}
		mixed = mixed || m.Log() == last.Log() && m.From == seat
	}
	return mixed && last.From <= seat
}

// cardsOf finds the cards in all the shuffles of a stock by a seat's shares of them.
func (c *leakCheck) cardsOf(seat, stock int) map[string]dealtCard {
	key := seatAndStock{seat, stock}
	if c.cards[key] != nil {
		return c.cards[key]
	}
	cards, secret := map[string]dealtCard{}, proof.NewSecret(c.Node(seat).Secrets.DeckSecret())
	for _, m := range c.shuffles[stock] {
		n := (len(m.Body.Payload) - sha256.Size - proof.ShuffleSize(0)) / (proof.ShuffleSize(1) - proof.ShuffleSize(0))
		for i := range n {
			encoded := m.Body.Payload[2*sha256.Size+i*proof.CardSize:][:proof.CardSize]
			if deck, err := proof.DeckOf(encoded); err == nil {
				// A rogue may copy a deck, which is still that of the shuffle that came first, or sign its own for two logs.
				share := string(secret.Share(deck[0]).Bytes())
				if first := cards[share].shuffle; first == nil || first.From == m.From && c.accepted[vote{seat, m.Log()}] {
					cards[share] = dealtCard{string(encoded[:proof.CardSize/2]), m}
				}
			}
		}
	}
	c.cards[key] = cards
	return cards
}
