package memnet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/store/transcript"
	"github.com/croupier/croupier/peer/game"
)

// Audited is the ledger of the node's transcript, read with no key.
func (n *Node) Audited() (*ledger.Ledger, error) {
	data, err := n.Transcript()
	if err != nil {
		return nil, err
	}
	r, err := transcript.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	l, err := ledger.New(r.Table, n.net.Rulebook)
	for err == nil {
		if data, err = r.Next(); err == nil {
			err = receive(l, data)
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	l.CheckAll()
	return l, nil
}

func receive(l *ledger.Ledger, envelope []byte) error {
	e, err := l.Unmarshal(envelope)
	if err == nil {
		_, err = l.Receive(e)
	}
	return err
}

// CheckCards fails if the seats' entries change or double a card, leaving out what a drop took back.
func (net *Net) CheckCards(seats game.Seats) error {
	faces, places := map[game.CardID]string{}, map[string]game.CardID{}
	dropped, void := map[int]game.Seats{}, map[int]bool{} // by hand
	for seat := range seats.All() {
		for _, e := range net.Node(seat).entries() {
			if e.Drop != nil {
				dropped[e.Hand] |= e.Drop.Dropped
				void[e.Hand] = void[e.Hand] || e.Voids
			}
		}
	}
	for seat := range seats.All() {
		for _, e := range net.Node(seat).entries() {
			// A dropped seat's cards may never have reached it, and go back among those to come.
			if dropped[e.Hand].Has(seat) {
				continue
			}
			for _, c := range e.Cards {
				if c.Name == "" && void[e.Hand] {
					continue // the dropped seat's share of it may never have come
				}
				card := fmt.Sprint(c.ID.Stock, c.Name)
				if earlier, ok := places[card]; c.SeenBy.Has(seat) != (c.Name != "") || c.Name != "" && (ok && earlier != c.ID || faces[c.ID] != "" && faces[c.ID] != c.Name) {
					return fmt.Errorf("in action %d seat %d saw %s as %q, which was %q, and that card was %s", e.Index, seat, c.ID, c.Name, faces[c.ID], earlier)
				}
				if c.Name != "" {
					faces[c.ID], places[card] = c.Name, c.ID
				}
			}
		}
	}
	return nil
}

func (n *Node) entries() (entries []game.Entry) {
	for _, e := range n.Events {
		if e.Undone != nil {
			entries = slices.DeleteFunc(entries, func(entry game.Entry) bool { return entry.Index >= *e.Undone })
		} else if e.Entry != nil {
			entries = append(entries, *e.Entry)
		}
	}
	return entries
}
