package console

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/croupier/croupier/internal/app/console/command"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

// settling is how long the nodes may talk before the player is told that the table waits for one.
const settling = 400 * time.Millisecond

// closingRows is how many hands the table of results shows when the table closes.
const closingRows = 20

// A teller prints what happens, in order, and after it what the player needs
// in order to move. It alone writes to the screen.
type teller struct {
	*console
	feed *feed

	status  *controlv1.Status
	offset  uint64 // of the last event printed
	hand    int32  // the last whose heading was printed
	opening int32  // the hand that the table was in when the console started

	// What the player was last told.
	held, offers  []string
	told          []string // the referee's lines in this hand
	results       []*controlv1.HandResult
	holding       int
	dealer        int32
	turn          bool
	turnKey       string
	waiting       string
	absence, drop []string
	seats         map[int32]string // each one's trouble
}

func newTeller(c *console, f *feed) *teller {
	return &teller{console: c, feed: f, seats: map[int32]string{}}
}

func (t *teller) tell(ctx context.Context, notices <-chan string) error {
	select {
	case t.status = <-t.feed.statuses:
	case err := <-t.feed.failed:
		return err
	}
	t.opening = t.status.GetHand()
	if t.screen.prompt != nil {
		t.screen.print(faint, "Type help for the commands. Tab completes; Ctrl-C pauses.")
	}
	settled := time.NewTimer(settling)
	defer settled.Stop()
	var seconds <-chan time.Time
	if t.status.GetGame().GetClockMs() != 0 {
		seconds = time.Tick(time.Second)
	}
	err := t.update(ctx, t.status)
	for err == nil && !t.finished.Load() {
		select {
		case e := <-t.feed.events:
			t.event(e)
		case s := <-t.feed.statuses:
			settled.Reset(settling)
			err = t.update(ctx, s)
		case <-settled.C:
			t.prepare()
		case <-seconds:
			if t.status.GetClock() != nil && t.status.GetWaiting().GetText() == t.waiting {
				t.prompt()
			}
		case o := <-t.outputs:
			err = t.output(ctx, o)
		case line, open := <-notices:
			if !open {
				notices = nil
				continue
			}
			t.screen.print(plain, line)
		case err = <-t.feed.failed:
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

// catchUp prints the events up to an offset.
func (t *teller) catchUp(ctx context.Context, offset uint64) error {
	for t.offset < offset && !t.finished.Load() {
		select {
		case e := <-t.feed.events:
			t.event(e)
		case <-time.After(settling): // a restarted node may not have kept that event
			t.offset = offset
		case err := <-t.feed.failed:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (t *teller) output(ctx context.Context, o output) error {
	if err := t.catchUp(ctx, o.Offset); err != nil {
		return err
	}
	if o.problem != "" {
		t.screen.complain(o.problem)
		return nil
	}
	if last := len(o.Lines) - 1; t.screen.prompt != nil && last > 0 && o.Lines[last] == t.waiting {
		o.Lines = o.Lines[:last] // the prompt says it
	}
	t.screen.print(plain, o.Lines...)
	return nil
}

func (t *teller) update(ctx context.Context, s *controlv1.Status) error {
	t.status = s
	t.latest.Store(s)
	t.keep(s.GetResults()...)
	if err := t.catchUp(ctx, s.GetOffset()); err != nil || t.finished.Load() {
		return err
	}
	switch s.GetWaiting().GetReason() {
	case controlv1.Waiting_REASON_ANSWER, controlv1.Waiting_REASON_NEXT, controlv1.Waiting_REASON_MOVE:
		t.prepare()
	default:
		t.screen.setPrompt(plain, "")
	}
	return nil
}

// prepare tells the player whatever has changed of what they need in order to move.
func (t *teller) prepare() {
	s := t.status
	if s.GetOffset() < t.offset || s.GetState() == controlv1.State_STATE_FINISHED {
		return // a newer status is on its way
	}
	t.connections()
	if s.GetState() == controlv1.State_STATE_PLAYING {
		t.heading(s.GetHand())
		t.screen.print(plain, t.dealerNews()...)
		t.result(s.GetBoard().GetResult())
		t.cards()
		t.news(&t.absence, command.Absence(s))
		t.news(&t.drop, command.DropOffer(s))
	}
	if q := s.GetQuestion(); q != nil && t.asked.show(q, time.Now()) {
		t.screen.print(urgent, command.QuestionText(q)+" Agree? Type yes or no.")
	}
	waiting := s.GetWaiting().GetText()
	if t.screen.prompt == nil && waiting != t.waiting {
		t.screen.print(faint, waiting+command.TimeLeft(s, time.Now()))
	}
	t.waiting = waiting
	t.prompt()
}

// news prints the lines that were not among those that the player was last told.
func (t *teller) news(told *[]string, lines []string) {
	for _, line := range lines {
		if !slices.Contains(*told, line) {
			t.screen.print(urgent, line)
		}
	}
	*told = lines
}

func (t *teller) prompt() {
	s, st := t.status, plain
	if slices.Contains(s.GetWaiting().GetSeats(), s.GetMe()) {
		st = urgent
	}
	t.screen.setPrompt(st, strings.TrimSuffix(t.waiting, ".")+command.TimeLeft(s, time.Now()))
}

func (t *teller) cards() {
	s := t.status
	held, offers, turn := command.Hand(s), command.Offers(s), s.GetSeats()[s.GetMe()-1].GetTurn()
	turn = turn && len(offers) > 0
	// A turn that ends and comes round between two statuses has another key.
	begins := turn && (!t.turn || s.GetTurnKey() != t.turnKey || !slices.Equal(held, t.held))
	if begins {
		t.screen.print(plain, command.Board(s)...)
	}
	// At a refereed table, a card just played is no reason to list the rest.
	played := s.GetGame().GetRulesVersion() != 0 && len(s.GetHeld()) < t.holding
	if t.holding = len(s.GetHeld()); begins || !played && !slices.Equal(held, t.held) {
		t.screen.print(strong, held...)
	}
	if begins || !slices.Equal(offers, t.offers) {
		t.screen.print(faint, offers...)
	}
	t.held, t.offers, t.turn, t.turnKey = held, offers, turn, s.GetTurnKey()
}

func (t *teller) connections() {
	for _, seat := range t.status.GetSeats() {
		trouble, was := "", t.seats[seat.GetNumber()]
		if isMissed(t.status, seat) {
			trouble = command.Problem(seat)
		}
		switch {
		case trouble != "" && trouble != was:
			t.screen.print(urgent, trouble)
		case trouble == "" && was != "" && seat.GetConnected():
			t.screen.print(plain, seat.GetName()+" is connected.")
		case trouble == "":
			continue
		}
		t.seats[seat.GetNumber()] = trouble
	}
}

// isMissed reports whether it is news that a seat cannot be reached. After its abort, it is not.
func isMissed(s *controlv1.Status, seat *controlv1.Seat) bool {
	stopped := s.GetHalted() != "" && slices.Contains(s.GetDrop().GetSuspects(), seat.GetNumber())
	return command.Troubled(seat) && !stopped && s.GetState() != controlv1.State_STATE_CLOSING
}
