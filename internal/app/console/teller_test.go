package console

import (
	"slices"
	"testing"

	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

func TestASeatThatAbortedIsNotMissed(t *testing.T) {
	seat := &controlv1.Seat{Number: 3, Problem: "nothing is listening", Attendance: controlv1.Attendance_ATTENDANCE_PLAYING}
	s := &controlv1.Status{Drop: &controlv1.DropOffer{Suspects: []int32{3}}}
	if !isMissed(s, seat) {
		t.Error("a silent seat is not missed")
	}
	if s.Halted = "cy aborted"; isMissed(s, seat) {
		t.Error("a seat that aborted is missed")
	}
}

func TestTheDealerIsToldOnceKnown(t *testing.T) {
	s := &controlv1.Status{Seats: []*controlv1.Seat{{Name: "ann"}, {Name: "bob"}}, Dealer: 1, Waiting: &controlv1.Waiting{Reason: controlv1.Waiting_REASON_PLAYERS}}
	teller := &teller{status: s}
	told := teller.dealerNews()
	s.Dealer, s.Waiting = 2, nil
	if told = slices.Concat(told, teller.dealerNews(), teller.dealerNews()); !slices.Equal(told, []string{"bob deals."}) {
		t.Errorf("told %q", told)
	}
}

func TestAHandThatNeverBeganHasNoRow(t *testing.T) {
	results := []*controlv1.HandResult{{Hand: 1, Lines: []string{"ann wins."}}, {Hand: 2}}
	for played := range int32(2) {
		if got := closingResults(results, played+1); len(got) != int(played+1) {
			t.Errorf("after %d hands the rows are %v", played+1, got)
		}
	}
}
