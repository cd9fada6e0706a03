package command

import (
	"slices"
	"testing"

	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

func TestALateArrivalsColumnStartsEmpty(t *testing.T) {
	s := &controlv1.Status{Seats: []*controlv1.Seat{{Name: "ann"}, {Name: "bob"}, {Name: "cy"}}}
	got := ScoreSheet(s, []*controlv1.HandResult{{Hand: 1, Scores: []int32{5, -5}, Lines: []string{"ann wins."}}}, false)
	if want := []string{"Hand  ann  bob  cy", "   1    5   -5      ann wins."}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
