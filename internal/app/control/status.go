package control

import (
	"encoding/hex"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/croupier/croupier/internal/audit/narrate"
	"github.com/croupier/croupier/internal/games"
	"github.com/croupier/croupier/internal/sys/safetext"
	"github.com/croupier/croupier/peer/game"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

var states = map[game.Phase]controlv1.State{
	game.Seating:  controlv1.State_STATE_SEATING,
	game.Playing:  controlv1.State_STATE_PLAYING,
	game.Closing:  controlv1.State_STATE_CLOSING,
	game.Finished: controlv1.State_STATE_FINISHED,
}

// maxHistory is in bytes. With the largest table, it keeps a status under gRPC's default limit of 4 MiB.
const maxHistory = 1 << 20

func (s *Server) status(t *sitting, v *game.View, history bool) *controlv1.Status {
	s.mu.Lock()
	words := s.checkWords
	s.mu.Unlock()
	board, offers := t.board(v), t.game.Offers(v)
	status := &controlv1.Status{
		TableId: v.TableID, Game: t.about, State: states[v.Phase], Me: int32(v.Me),
		Seats: seatMessages(v, board), CheckWords: words,
		Hand: int32(v.Hand), Passed: int32(v.Passed), Head: hex.EncodeToString(v.Head[:]), Offset: v.Offset,
		Piles: pileMessages(v), Stocks: each(v.Stocks, stockMessage), Held: cardMessages(v, held(v)),
		Dealer: int32(board.Dealer), Phase: safetext.Line(board.Phase), Board: boardMessage(board),
		Offers:  each(offers, func(o game.Offer) *controlv1.Offer { return offerMessage(v, o) }),
		TurnKey: turnKey(v, board, offers), Standing: standingMessages(v),
		Results: each(v.Results, handResultMessage), Counters: each(v.Counters, counterMessage),
		Step: stepMessage(v), Question: questionMessage(v, v.Question), Waiting: waiting(v, board), Result: resultMessage(v, v.Result),
		Changeable: v.Changeable, Drop: dropOffer(v), Halted: safetext.Line(v.Halted),
		LeaveText: leaveText(v), LeaveVoids: leaveVoids(v), Absence: absence(v, t.clock.RanOut()),
	}
	if seats, deadline := t.clock.Deadline(v, time.Now()); seats != 0 {
		status.Clock = &controlv1.Clock{Seats: seatNumbers(seats), DeadlineMs: deadline.UnixMilli()}
	}
	if history {
		room := maxHistory
		status.History, status.LastHistory = latest(v, v.Log, &room), latest(v, v.LastLog, &room)
		status.HistoryOmitted = int32(len(v.Log) + len(v.LastLog) - len(status.History) - len(status.LastHistory))
	}
	return status
}

// latest is as many of a log's last entries as there is room for, in bytes.
func latest(v *game.View, log []game.Entry, room *int) (entries []*controlv1.Entry) {
	for _, e := range slices.Backward(log) {
		message := entryMessage(v, e)
		if *room -= proto.Size(message); *room < 0 {
			break
		}
		entries = append(entries, message)
	}
	slices.Reverse(entries)
	return entries
}

// board keeps the scores and the result of a table that has closed, but nobody's turn.
func (t *sitting) board(v *game.View) game.Board {
	if v.Phase == game.Seating {
		return game.Board{}
	}
	board := t.game.Board(v)
	if v.Phase != game.Playing {
		return game.Board{Scores: board.Scores, Result: board.Result, LowestWins: board.LowestWins}
	}
	return board
}

func gameMessage(g *games.Game, terms *game.Terms) *controlv1.Game {
	about := &controlv1.Game{
		Name: terms.Game, Summary: safetext.Line(g.Summary), Rules: each(g.Describe(terms.Options), safetext.Line),
		Method: string(terms.Method), Hands: int32(terms.Hands), OpenAtClose: terms.OpenAtClose,
		Decks:        each(terms.Decks, func(d game.Deck) string { return d.Name }),
		RulesVersion: int32(terms.Rules), GivesUp: games.GivesUp(terms),
		Folds: terms.Folds, ClockMs: int32(terms.Clock.Milliseconds()), DropAfterMs: int32(terms.DropAfter.Milliseconds()),
	}
	for _, u := range g.Commands() {
		about.Moves = append(about.Moves, u.Name)
		about.Usages = append(about.Usages, &controlv1.Usage{Name: u.Name, Arguments: u.Arguments, Help: safetext.Line(u.Help), Standing: u.Standing})
	}
	for _, o := range g.Options() {
		about.Options = append(about.Options, &controlv1.Setting{Name: o.Name, Value: terms.Options[o.Name], Help: o.Help})
	}
	return about
}

func seatMessages(v *game.View, board game.Board) []*controlv1.Seat {
	seats := make([]*controlv1.Seat, len(v.Players))
	for i, p := range v.Players {
		seats[i] = &controlv1.Seat{
			Number: int32(i + 1), Name: p.Name, Fingerprint: p.Key.Fingerprint(),
			Connected: v.Links[i].Up, Problem: safetext.Line(v.Links[i].Problem),
			Folded: board.Out.Has(i + 1), Turn: board.Turn.Has(i + 1),
		}
		seats[i].Attendance, seats[i].NextAttendance, seats[i].AttendanceText = attendance(v, i+1)
		seats[i].Drops = seatNumbers(dropsOf(v, i+1))
	}
	return seats
}

func pileMessages(v *game.View) []*controlv1.Pile {
	return each(v.Zones, func(s game.Stack) *controlv1.Pile {
		return &controlv1.Pile{
			Zone: zoneMessage(s.Zone), Cards: cardMessages(v, s.Cards),
			Stock: slices.ContainsFunc(v.Stocks, func(stock game.Stock) bool { return stock.Zone == s.Zone }),
		}
	})
}

func stepMessage(v *game.View) *controlv1.Step {
	if v.Step == nil {
		return nil
	}
	return &controlv1.Step{
		Key: string(v.StepKey), Name: v.Step.Name, Needs: seatNumbers(v.Step.Needs), Ready: seatNumbers(v.Ready),
		Mine: (v.Step.Needs &^ v.Ready).Has(v.Me),
	}
}

func questionMessage(v *game.View, q *game.Question) *controlv1.Question {
	if q == nil {
		return nil
	}
	return &controlv1.Question{
		Index: int32(q.Index), Proposer: int32(q.Action.Proposer), Label: q.Action.Label,
		Text:  narrate.Question(v.Players, v.Terms, &game.Question{Action: effective(v.Terms, v.Hand, q.Action), Cards: q.Cards, Opens: q.Opens}),
		Moves: each(q.Action.Moves, moveMessage), Cards: touchMessages(v, q.Cards),
		Opens: narrow(q.Opens), Command: commandMessage(q.Action.Command), Newcomer: newcomerMessage(v, q.Action),
	}
}
