package control

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/croupier/croupier/internal/audit/narrate"
	"github.com/croupier/croupier/internal/sys/safetext"
	"github.com/croupier/croupier/peer/game"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

// Drop asks to go on without some seats, or takes that back.
func (s *Server) Drop(ctx context.Context, req *controlv1.DropRequest) (*controlv1.DropResponse, error) {
	return at(ctx, s, func(_ context.Context, t *sitting) (*controlv1.DropResponse, error) {
		v := t.node.View()
		if err := checkChangeable(v); err != nil {
			return nil, err
		}
		seats, err := seatsAt(v, req.GetSeats())
		if err != nil {
			return nil, err
		}
		return &controlv1.DropResponse{Text: requestText(v, seats)}, t.node.Drop(seats)
	})
}

// requestText says who has yet to agree to a drop.
func requestText(v *game.View, seats game.Seats) string {
	if seats == 0 {
		return "You wait, and ask to drop nobody."
	}
	var missing game.Seats
	for seat := range (v.Roster.Without(v.Me) &^ seats).All() {
		if dropsOf(v, seat) != seats {
			missing |= game.SeatsOf(seat)
		}
	}
	text := "You ask to drop " + narrate.Names(v.Players, seats)
	if missing == 0 {
		return text + ", as the others have."
	}
	return text + ", which happens once " + have(v, missing) + " asked too."
}

func seatsAt(v *game.View, numbers []int32) (game.Seats, error) {
	for _, n := range numbers {
		if !v.Seats().Has(int(n)) {
			return 0, illegal("there is no seat %d", n)
		}
	}
	return game.SeatsOf(widen(numbers)...), nil
}

func dropsOf(v *game.View, seat int) game.Seats {
	if seat > len(v.Drops) {
		return 0
	}
	return v.Drops[seat-1]
}

func canGoOnWithout(v *game.View, seats game.Seats) bool {
	rest := v.Roster &^ seats
	return rest.Count() >= game.MinSeats && rest.Majority(v.Roster)
}

func have(v *game.View, seats game.Seats) string {
	if seats.Count() == 1 && !seats.Has(v.Me) {
		return youAnd(v, seats) + " has"
	}
	return youAnd(v, seats) + " have"
}

func dropOffer(v *game.View) *controlv1.DropOffer {
	if v.Phase != game.Playing || !v.Roster.Has(v.Me) {
		return nil
	}
	var sentences []string
	if v.Suspects != 0 {
		why := cmp.Or(safetext.Line(v.Halted), "the table has been waiting for "+narrate.Names(v.Players, v.Suspects))
		sentences = append(sentences, fmt.Sprintf("You can drop %s: %s. %s", narrate.Names(v.Players, v.Suspects), why, dropEffect(v)))
	}
	for rest := v.Roster; rest != 0; {
		drops, askers := dropsOf(v, rest.First()), game.Seats(0)
		for seat := range rest.All() {
			if dropsOf(v, seat) == drops {
				askers |= game.SeatsOf(seat)
			}
		}
		if rest &^= askers; drops != 0 {
			sentences = append(sentences, fmt.Sprintf("So far %s asked to drop %s.", have(v, askers), youAnd(v, drops)))
		}
	}
	if sentences == nil {
		return nil
	}
	return &controlv1.DropOffer{Suspects: seatNumbers(v.Suspects), Asked: seatNumbers(dropsOf(v, v.Me)), Text: strings.Join(sentences, " "), Lines: sentences}
}

// dropEffect says what dropping the suspects would do.
func dropEffect(v *game.View) string {
	short := (v.Roster &^ v.Suspects).Count() < v.Terms.FewestPlayers()
	text := "The hand is then void for everyone, and they forfeit any stake."
	switch {
	case !v.InPlay():
		text = "They then forfeit any stake, and are not dealt in."
	case v.Terms.Folds && !short:
		text = "They are then folded and forfeit any stake. The hand goes on, or is void if its cards cannot be rebuilt."
	}
	if short {
		text += " The table then waits until enough players sit in."
	}
	return text
}

func dropMessage(d *game.Drop) *controlv1.Drop {
	if d == nil {
		return nil
	}
	return &controlv1.Drop{Dropped: seatNumbers(d.Dropped), By: seatNumbers(d.By), RevealDue: d.RevealDue, Disputed: seatNumbers(d.Disputed)}
}
