package control_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/croupier/croupier/certs"
	"github.com/croupier/croupier/internal/app/control"
	"github.com/croupier/croupier/internal/app/control/controltest"
	"github.com/croupier/croupier/internal/store/tablefile"
	"github.com/croupier/croupier/peer"
	"github.com/croupier/croupier/peer/game"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

func holdsCards(s *controlv1.Status) bool { return len(s.GetHeld()) > 0 }

func story(s *controlv1.Status) string {
	var texts []string
	for _, e := range slices.Concat(s.GetLastHistory(), s.GetHistory()) {
		if !e.GetMinor() {
			texts = append(texts, e.GetText())
		}
	}
	return strings.Join(texts, "\n")
}

func TestLeavingWarnsBeforeItVoidsAHand(t *testing.T) {
	t.Parallel()
	seats, ctx := controltest.Table(t, controltest.Options{Game: "gin", Players: 2}), controltest.Context(t)
	ann := seats[0]
	if now := ann.Await(t, holdsCards); !now.GetLeaveVoids() || !strings.Contains(now.GetLeaveText(), "the table then closes") {
		t.Errorf("the warning is %q", now.GetLeaveText())
	}
	if _, err := ann.Leave(ctx, &controlv1.LeaveRequest{}); control.Reason(err) != control.NotNow || ann.Node.View().Phase != game.Playing {
		t.Fatalf("leaving with no warning gives %v", err)
	}
	check(ann.Leave(ctx, &controlv1.LeaveRequest{VoidHand: true}))(t)
	check(seats[1].Next(ctx, &controlv1.NextRequest{Wait: true}))(t)
	if end := ann.Await(t, func(s *controlv1.Status) bool { return s.GetResult() != nil }); end.GetResult().GetVerdict() != "clean" || !strings.Contains(end.GetResult().GetLines()[1], "too few players") {
		t.Errorf("the result is %v", end.GetResult())
	}
}

func TestARefusedCloseLeavesTheTableOpen(t *testing.T) {
	t.Parallel()
	seats, ctx := controltest.Table(t, controltest.Options{Game: "holdem", Players: 2}), controltest.Context(t)
	seats[0].Await(t, holdsCards)
	refusal := make(chan error)
	go func() {
		_, err := seats[0].Close(ctx, &controlv1.CloseRequest{})
		refusal <- err
	}()
	asked := seats[1].Await(t, func(s *controlv1.Status) bool { return s.GetQuestion() != nil })
	check(seats[1].Answer(ctx, &controlv1.AnswerRequest{Index: asked.GetQuestion().GetIndex()}))(t)
	if err := <-refusal; control.Reason(err) != control.Refused || seats[0].Node.View().Phase != game.Playing {
		t.Errorf("got %v", err)
	}
}

func TestDroppingASeatThatAborted(t *testing.T) {
	t.Parallel()
	seats, ctx := controltest.Table(t, controltest.Options{Game: "holdem", Players: 3, Stays: true}), controltest.Context(t)
	ann, bob, cy := seats[0], seats[1], seats[2]
	before := ann.Await(t, holdsCards)
	bob.Await(t, holdsCards) // or the deal is disputed, and done again
	cy.Await(t, holdsCards)
	check(cy.Abort(ctx, &controlv1.AbortRequest{}))(t)
	offer := ann.Await(t, func(s *controlv1.Status) bool { return s.GetHalted() != "" }).GetDrop()
	check(ann.Drop(ctx, &controlv1.DropRequest{Seats: offer.GetSuspects()}))(t)
	bob.Await(t, func(s *controlv1.Status) bool {
		return strings.HasSuffix(s.GetDrop().GetText(), "ann has asked to drop cy.")
	})
	check(bob.Drop(ctx, &controlv1.DropRequest{Seats: []int32{3}}))(t)
	after := ann.Await(t, func(s *controlv1.Status) bool {
		return s.GetSeats()[2].GetAttendance() == controlv1.Attendance_ATTENDANCE_DROPPED && s.GetWaiting().GetReason() == controlv1.Waiting_REASON_MOVE
	})
	if told := story(after); !strings.Contains(told, "ann and bob dropped cy.") || strings.Count(told, "afresh") != 1 {
		t.Errorf("the story is:\n%s", told)
	}
	if was, is := before.GetHeld(), after.GetHeld(); was[0].GetName() != is[0].GetName() || was[1].GetName() != is[1].GetName() {
		t.Errorf("the hand %v became %v", was, is)
	}
}

func TestTheClockMovesAndSitsOut(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"holdem", "../../../examples/games/liars-dice.toml"} {
		ann := controltest.Table(t, controltest.Options{Game: name, Players: 3, Clock: 20 * time.Millisecond})[0]
		now := ann.Await(t, func(s *controlv1.Status) bool { return s.GetWaiting().GetReason() == controlv1.Waiting_REASON_PLAYERS })
		if !strings.Contains(story(now), "sit") {
			t.Errorf("%s: the story is:\n%s", name, story(now))
		}
	}
	ann := controltest.Table(t, controltest.Options{Game: "holdem", Players: 3, Clock: time.Hour})[0]
	clock := ann.Await(t, func(s *controlv1.Status) bool { return s.GetClock() != nil }).GetClock()
	if left := time.Until(time.UnixMilli(clock.GetDeadlineMs())); !slices.Equal(clock.GetSeats(), []int32{1}) || left > time.Hour || left < time.Hour/2 {
		t.Errorf("the clock is %v", clock)
	}
}

func TestASeatThatSitsOutSeesTheClock(t *testing.T) {
	t.Parallel()
	seats, ctx := controltest.Table(t, controltest.Options{Game: controltest.DealOnly, Players: 3, Clock: time.Hour}), controltest.Context(t)
	ann, cy := seats[0], seats[2]
	check(cy.SitOut(ctx, &controlv1.SitOutRequest{}))(t)
	cy.Await(t, func(s *controlv1.Status) bool { return slices.Equal(s.GetClock().GetSeats(), []int32{1, 2}) })
	go ann.Next(ctx, &controlv1.NextRequest{Wait: true}) //nolint:errcheck // it ends with the test
	cy.Await(t, func(s *controlv1.Status) bool { return slices.Equal(s.GetClock().GetSeats(), []int32{2}) })
}

func TestTheQuestionAboutANewcomer(t *testing.T) {
	t.Parallel()
	seats, ctx := controltest.Table(t, controltest.Options{Game: "holdem", Players: 2}), controltest.Context(t)
	di := game.Player{Name: "di", Key: certs.FromSeed([32]byte{4}).Key()}
	if _, err := seats[0].Node.Admit(ctx, peer.Seat{Name: "me", Key: di.Key}); err == nil {
		t.Error("a name that commands take for a word is allowed")
	}
	go seats[0].Node.Admit(ctx, peer.Seat{Name: di.Name, Key: di.Key}) //nolint:errcheck // it ends with the test
	asked := seats[1].Await(t, func(s *controlv1.Status) bool { return s.GetQuestion() != nil })
	if got := asked.GetQuestion().GetNewcomer(); got.GetName() != "di" || got.GetCheckWords() != tablefile.JoinWords(asked.GetTableId(), di) {
		t.Errorf("the newcomer is %v", got)
	}
}

func TestTheOpenMethodsKeepTheirPlayers(t *testing.T) {
	t.Parallel()
	ann, ctx := controltest.Table(t, controltest.Options{Game: "free", Players: 2, Method: game.Oblivious})[0], controltest.Context(t)
	_, sitting := ann.SitOut(ctx, &controlv1.SitOutRequest{})
	_, dropping := ann.Drop(ctx, &controlv1.DropRequest{Seats: []int32{2}})
	_, inviting := ann.Invite(ctx, &controlv1.InviteRequest{})
	for _, err := range []error{sitting, dropping, inviting} {
		if control.Reason(err) != control.Illegal || !strings.Contains(err.Error(), "oblivious") {
			t.Errorf("got %v", err)
		}
	}
}

func TestALeaverAgreesToAllButShowingTheirCards(t *testing.T) {
	t.Parallel()
	seats, ctx := controltest.Table(t, controltest.Options{Game: controltest.DealOnly, Players: 3}), controltest.Context(t)
	for _, s := range seats {
		check(s.Next(ctx, &controlv1.NextRequest{}))(t)
	}
	cy := seats[2]
	card := cy.Await(t, holdsCards).GetHeld()[0].GetId()
	check(cy.Leave(ctx, &controlv1.LeaveRequest{}))(t)
	v := cy.Node.View()
	for want, m := range map[game.Decision]game.Move{
		game.Refuse: game.Reveal(v.Seats(), v.Cards(game.Hand(3))[0].ID),
		game.Allow:  game.EndHand(v.StockNumbers()...),
	} {
		if got, _ := cy.Game.Rules().Judge(v, game.NewAction("", m)); got != want {
			t.Errorf("with card %s, %+v gets decision %v", card, m, got)
		}
	}
}

func TestANextThatWaitsOutlastsADrop(t *testing.T) {
	t.Parallel()
	seats, ctx := controltest.Table(t, controltest.Options{Game: controltest.DealOnly, Players: 3, Stays: true}), controltest.Context(t)
	ran := make(chan error)
	for _, s := range seats[:2] {
		go func() {
			_, err := s.Next(ctx, &controlv1.NextRequest{Wait: true})
			ran <- err
		}()
	}
	seats[2].Await(t, func(s *controlv1.Status) bool { return slices.Equal(s.GetWaiting().GetSeats(), []int32{3}) })
	check(seats[2].Abort(ctx, &controlv1.AbortRequest{}))(t)
	for _, s := range seats[:2] {
		check(s.Drop(ctx, &controlv1.DropRequest{Seats: []int32{3}}))(t)
	}
	if err := errors.Join(<-ran, <-ran); err != nil || !seats[0].Node.View().InPlay() {
		t.Errorf("next returned before the deal: %v", err)
	}
}

func TestALeaverIsToldWhatTheirNodeWaitsFor(t *testing.T) {
	t.Parallel()
	seats, ctx := controltest.Table(t, controltest.Options{Game: "holdem", Players: 3}), controltest.Context(t)
	ann := seats[0]
	ann.Await(t, holdsCards)
	check(ann.Leave(ctx, &controlv1.LeaveRequest{}))(t)
	if _, err := ann.SitIn(ctx, &controlv1.SitInRequest{}); control.Reason(err) != control.NotNow {
		t.Errorf("sitting in gives %v", err)
	}
	check(seats[1].Play(ctx, &controlv1.PlayRequest{Name: "fold", Wait: true}))(t)
	told := ann.Await(t, func(s *controlv1.Status) bool { return len(s.GetBoard().GetResult()) > 0 }).GetAbsence()
	if !strings.Contains(told, "when the others have said next") || !strings.Contains(told, "If you quit now") {
		t.Errorf("the leaver is told %q", told)
	}
}

func TestALeaverHoldsUpNoDrop(t *testing.T) {
	t.Parallel()
	seats, ctx := controltest.Table(t, controltest.Options{Game: "holdem", Players: 4, Stays: true}), controltest.Context(t)
	for _, seat := range seats {
		seat.Await(t, holdsCards)
	}
	ann, bob, cy, di := seats[0], seats[1], seats[2], seats[3]
	check(cy.Leave(ctx, &controlv1.LeaveRequest{}))(t)
	if _, err := cy.Close(ctx, &controlv1.CloseRequest{}); control.Reason(err) != control.NotNow {
		t.Errorf("a leaver's close gives %v", err)
	}
	_ = di.Node.Close()
	drop := &controlv1.DropRequest{Seats: []int32{4}}
	check(ann.Drop(ctx, drop))(t)
	bob.Await(t, func(s *controlv1.Status) bool {
		return strings.Contains(s.GetDrop().GetText(), "ann and cy have asked")
	})
	if told := check(bob.Drop(ctx, drop))(t).GetText(); told != "You ask to drop di, as the others have." {
		t.Errorf("the last to ask is told %q", told)
	}
	ann.Await(t, func(s *controlv1.Status) bool {
		return s.GetSeats()[3].GetAttendance() == controlv1.Attendance_ATTENDANCE_DROPPED
	})
}

func TestAFullTableWaitsForItsOwnPlayers(t *testing.T) {
	t.Parallel()
	seats, ctx := controltest.Table(t, controltest.Options{Game: "preferans", Players: 3, Stays: true}), controltest.Context(t)
	ann := seats[0]
	ann.Server.OnInvite(func(context.Context) (*controlv1.InviteResponse, error) { return &controlv1.InviteResponse{}, nil })
	ann.Await(t, holdsCards)
	_ = seats[2].Node.Close()
	for _, seat := range seats[:2] {
		check(seat.Drop(ctx, &controlv1.DropRequest{Seats: []int32{3}}))(t)
	}
	for _, seat := range seats[:2] {
		go func() { _, _ = seat.Next(ctx, &controlv1.NextRequest{Wait: true}) }()
	}
	now := ann.Await(t, func(s *controlv1.Status) bool { return s.GetWaiting().GetReason() == controlv1.Waiting_REASON_PLAYERS })
	if text := now.GetWaiting().GetText(); !strings.HasPrefix(text, "Waiting for cy to sit in") {
		t.Errorf("ann is told %q", text)
	}
	if _, err := ann.Invite(ctx, &controlv1.InviteRequest{}); control.Reason(err) != control.Illegal || !strings.Contains(err.Error(), "exactly 3") {
		t.Errorf("an invite gives %v", err)
	}
}
