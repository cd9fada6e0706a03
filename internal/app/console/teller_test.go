package console

import (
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
