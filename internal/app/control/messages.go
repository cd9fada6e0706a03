package control

import (
	"cmp"
	"slices"

	"github.com/croupier/croupier/internal/audit/narrate"
	"github.com/croupier/croupier/internal/sys/safetext"
	"github.com/croupier/croupier/peer/game"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func narrow(numbers []int) []int32 { return each(numbers, func(n int) int32 { return int32(n) }) }

func widen(numbers []int32) []int { return each(numbers, func(n int32) int { return int(n) }) }

func seatNumbers(seats game.Seats) []int32 {
	var numbers []int32
	for seat := range seats.All() {
		numbers = append(numbers, int32(seat))
	}
	return numbers
}

func zoneMessage(z game.Zone) *controlv1.Zone {
	if z == (game.Zone{}) {
		return nil
	}
	return &controlv1.Zone{Name: z.Name, Owner: int32(z.Owner)}
}

func stockMessage(s game.Stock) *controlv1.Stock {
	return &controlv1.Stock{Number: int32(s.Number), Hand: int32(s.Hand), Zone: zoneMessage(s.Zone), Deck: s.Deck, Size: int32(s.Size)}
}

func cardMessage(v *game.View, c game.Card) *controlv1.Card {
	return &controlv1.Card{Id: c.ID.String(), Name: c.Name, Face: int32(c.Face), SeenBy: seatNumbers(c.SeenBy), FaceUp: c.SeenBy == v.Seats()}
}

func cardMessages(v *game.View, cards []game.Card) []*controlv1.Card {
	return each(cards, func(c game.Card) *controlv1.Card { return cardMessage(v, c) })
}

func touchMessages(v *game.View, touches []game.Touch) []*controlv1.Touch {
	return each(touches, func(t game.Touch) *controlv1.Touch {
		return &controlv1.Touch{Card: cardMessage(v, t.Card), From: zoneMessage(t.From), To: zoneMessage(t.To), Shown: seatNumbers(t.Shown)}
	})
}

func moveMessage(m game.Move) *controlv1.Move {
	cards := each(m.Cards, game.CardID.String)
	switch m.Kind {
	case game.KindShuffle:
		return &controlv1.Move{Kind: &controlv1.Move_Shuffle{Shuffle: &controlv1.Shuffle{
			Deck: m.Deck, Pile: zoneMessage(m.Pile), Sides: int32(m.Sides), Into: zoneMessage(m.Zone), InOrder: m.InOrder,
		}}}
	case game.KindMove:
		return &controlv1.Move{Kind: &controlv1.Move_Put{Put: &controlv1.Put{Cards: cards, Onto: zoneMessage(m.Zone), Under: m.Under}}}
	case game.KindReveal:
		return &controlv1.Move{Kind: &controlv1.Move_Reveal{Reveal: &controlv1.Reveal{Cards: cards, To: seatNumbers(m.To)}}}
	case game.KindRetire:
		return &controlv1.Move{Kind: &controlv1.Move_Retire{Retire: &controlv1.Retire{Stocks: narrow(m.Stocks), EndHand: m.EndHand, Close: m.Close}}}
	case game.KindCount:
		return &controlv1.Move{Kind: &controlv1.Move_Count{Count: &controlv1.Count{Name: m.Zone.Name, Owner: int32(m.Zone.Owner), Amount: int32(m.Amount)}}}
	case game.KindOpen:
		return &controlv1.Move{Kind: &controlv1.Move_Open{Open: &controlv1.Open{}}}
	}
	if name, ok := seatingMoves[m.Kind]; ok {
		return &controlv1.Move{Kind: &controlv1.Move_Seating{Seating: name}}
	}
	return &controlv1.Move{Kind: &controlv1.Move_Say{Say: m.Text}}
}

// effective is the action as it works out: the end of the last hand closes the table.
func effective(terms *game.Terms, hand int, a game.Action) game.Action {
	if i := slices.IndexFunc(a.Moves, func(m game.Move) bool { return m.EndHand }); i >= 0 && hand == terms.Hands {
		a.Moves = append(slices.Clone(a.Moves[:i]), game.CloseTable())
	}
	return a
}

func entryMessage(v *game.View, e game.Entry) *controlv1.Entry {
	told := e
	told.Action = effective(v.Terms, e.Hand, e.Action)
	message := &controlv1.Entry{
		Index: int32(e.Index), Hand: int32(e.Hand), Proposer: int32(e.Action.Proposer), Label: e.Action.Label,
		Text: narrate.Entry(v.Players, told), Against: seatNumbers(e.Against), RequestId: e.Action.ID,
		Moves: each(e.Action.Moves, moveMessage), Cards: touchMessages(v, e.Cards),
		Command:  commandMessage(e.Action.Command),
		EndsHand: e.EndsHand, Disowned: e.Disowned, Opens: narrow(e.Opens),
		Seated: seatNumbers(e.Seated), Unseated: seatNumbers(e.Unseated), Voids: e.Voids, Drop: dropMessage(e.Drop),
	}
	if v.Terms.Rules != 0 {
		message.Told = each(narrate.Told(v.Players, e), safetext.Line)
	}
	if narrate.IsRebuild(e.Action.Moves) {
		followed := func(before game.Entry) bool {
			return before.Index == e.Index-1 && narrate.IsRebuild(before.Action.Moves)
		}
		message.Minor = slices.ContainsFunc(v.Log, followed) || slices.ContainsFunc(v.LastLog, followed)
	}
	if e.Result != nil {
		message.Result = handResultMessage(*e.Result)
	}
	return message
}

func (t *sitting) event(e game.Event) *controlv1.Event {
	v := t.node.View()
	event := &controlv1.Event{Offset: e.Offset}
	switch {
	case e.Entry != nil:
		event.Kind = &controlv1.Event_Entry{Entry: t.message(*e.Entry)}
		if e.Entry.EndsHand {
			event.HandEnd = cmp.Or(event.GetEntry().GetResult(), &controlv1.HandResult{Hand: int32(e.Entry.Hand)})
		}
	case e.Audit != nil:
		event.Kind = &controlv1.Event_Audit{Audit: &controlv1.Audit{
			Stocks: narrow(e.Audit.Stocks), Passed: int32(e.Audit.Passed), Text: narrate.Audit(e.Audit),
		}}
	case e.Undone != nil:
		event.Kind = &controlv1.Event_Undone{Undone: &controlv1.Undone{
			Index: int32(*e.Undone), Text: "The last action had not reached everyone who went on, so it was taken back.",
		}}
	case e.Result != nil:
		event.Kind = &controlv1.Event_Result{Result: resultMessage(v, e.Result)}
	}
	return event
}

func resultMessage(v *game.View, r *game.Result) *controlv1.Result {
	if r == nil {
		return nil
	}
	lines := narrate.Result(v.Players, r)
	if r.Closed && v.Gone != 0 && (v.Seats()&^v.Gone).Count() < v.Terms.FewestPlayers() {
		lines = slices.Insert(lines, 1, "The table closed because too few players remain.")
	}
	return &controlv1.Result{
		Verdict: string(r.Verdict), Lines: lines, Closed: r.Closed, Scores: narrow(r.Scores),
		Missing: seatNumbers(r.Missing), Withheld: seatNumbers(r.Withheld), Hands: int32(r.Hands), Passed: int32(r.Passed),
		Left: r.Left, Dropped: seatNumbers(r.Dropped), Unsigned: seatNumbers(r.Unsigned),
		Faults: each(r.Faults, func(f game.Fault) *controlv1.Fault {
			return &controlv1.Fault{
				Seat: int32(f.Seat), Rule: f.Rule, Text: narrate.Fault(v.Players, f), Hand: int32(f.Hand),
				Evidence: each(f.Evidence, exhibitMessage),
			}
		}),
		Aborts: each(r.Aborts, func(a game.Abort) *controlv1.Abort {
			return &controlv1.Abort{Seat: int32(a.Seat), Reason: a.Reason, Awaited: seatNumbers(a.Awaited), Cause: int32(a.Cause)}
		}),
	}
}

func exhibitMessage(e game.Exhibit) *controlv1.Exhibit {
	return &controlv1.Exhibit{Kind: e.Kind, Action: int32(e.Action), From: int32(e.From), To: int32(e.To), Hash: e.Hash}
}
