package command

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/croupier/croupier/internal/sys/usertext"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

func attending() []*Command {
	return []*Command{
		{Name: "sit", Args: "out|in", Group: Leaving, Yields: true, Help: "Sit out, or play again, from the next hand", run: sit},
		{Name: "invite", Group: Leaving, Yields: true, Help: "Print an invite to this table, for a newcomer", run: invite},
		{Name: "drop", Args: "NAME...", Group: Leaving, Yields: true, Help: "Go on without a player, once all the others ask the same", run: drop},
		{Name: "wait", Group: Leaving, Yields: true, Help: "Take back your request to drop a player", run: wait},
	}
}

func sit(ctx context.Context, c *call) (reply Reply, err error) {
	switch where := usertext.Word(c.one(c.plain)); {
	case c.err != nil:
		return Reply{}, c.err
	case where == "out":
		reply.Message, err = c.client.SitOut(ctx, &controlv1.SitOutRequest{})
	case where == "in":
		reply.Message, err = c.client.SitIn(ctx, &controlv1.SitInRequest{})
	default:
		return Reply{}, misuse("say out or in")
	}
	if err != nil {
		return Reply{}, err
	}
	now, err := c.client.GetStatus(ctx, &controlv1.GetStatusRequest{})
	reply.Told = now.GetStatus().GetAbsence() != c.status.GetAbsence()
	if reply.Lines = Absence(now.GetStatus()); reply.Lines == nil {
		reply.Lines = []string{"You are playing."}
	}
	return reply, err
}

func invite(ctx context.Context, c *call) (Reply, error) {
	response, err := c.client.Invite(ctx, &controlv1.InviteRequest{})
	lines := response.GetLines()
	if lines == nil {
		lines = []string{response.GetInvite()}
	}
	return Reply{Message: response, Lines: lines}, err
}

func drop(ctx context.Context, c *call) (Reply, error) {
	var seats []int32
	for _, name := range c.plain {
		seats = append(seats, c.seat(name))
	}
	if len(seats) == 0 {
		return Reply{}, misuse("name a player")
	}
	return askToDrop(ctx, c, seats)
}

// TakesDropOffer reports whether a request is to drop only players whom the table offers to drop.
func TakesDropOffer(req Request, s *controlv1.Status) bool {
	args := req.Args
	if req.Name == "propose" && len(args) > 0 && usertext.Word(args[0]) == "drop" {
		args = args[1:]
	} else if req.Name != "drop" || slices.Contains(s.GetGame().GetMoves(), "drop") {
		return false
	}
	w := readWords(Find("drop"), args, s)
	unoffered := func(name string) bool { return !slices.Contains(s.GetDrop().GetSuspects(), w.seat(name)) }
	return len(args) > 0 && !slices.ContainsFunc(args, unoffered)
}

func wait(ctx context.Context, c *call) (Reply, error) { return askToDrop(ctx, c, nil) }

func askToDrop(ctx context.Context, c *call, seats []int32) (Reply, error) {
	if c.err != nil {
		return Reply{}, c.err
	}
	response, err := c.client.Drop(ctx, &controlv1.DropRequest{Seats: seats})
	return Reply{Message: response, Lines: []string{response.GetText()}}, err
}

func own(s *controlv1.Status) *controlv1.Seat { return s.GetSeats()[s.GetMe()-1] }

// Absence says why this seat does not play, if it does not.
func Absence(s *controlv1.Status) []string {
	if s.GetAbsence() == "" {
		return nil
	}
	if own(s).GetNextAttendance() == controlv1.Attendance_ATTENDANCE_DROPPED {
		return []string{s.GetAbsence(), "Type sit in, or leave."}
	}
	return []string{s.GetAbsence()}
}

// DropOffer tells of a drop that this seat could ask for, and how.
func DropOffer(s *controlv1.Status) []string {
	offer := s.GetDrop()
	lines := slices.Clip(offer.GetLines())
	switch {
	case offer == nil:
		return nil
	case len(offer.GetAsked()) > 0:
		return append(lines, "Type wait to take your request back.")
	}
	typed := "drop"
	if slices.Contains(s.GetGame().GetMoves(), typed) {
		typed = "propose drop"
	}
	if len(offer.GetSuspects()) == 0 {
		return append(lines, "A drop needs everyone else in the hand: type "+typed+" and the name to agree.")
	}
	for _, seat := range offer.GetSuspects() {
		typed += " " + Word(seatName(s, seat))
	}
	if s.GetHalted() != "" {
		return append(lines, "Type "+typed+", or abort.")
	}
	return append(lines, "Type "+typed+", or wait.")
}

// TimeLeft is " (12 s left)" while a decision is timed.
func TimeLeft(s *controlv1.Status, now time.Time) string {
	if s.GetClock() == nil {
		return ""
	}
	return fmt.Sprintf(" (%d s left)", max(0, (s.GetClock().GetDeadlineMs()-now.UnixMilli()+999)/1000))
}

// QuestionText is a question with all that its answer rests on.
func QuestionText(q *controlv1.Question) string {
	if words := q.GetNewcomer().GetCheckWords(); words != "" {
		return fmt.Sprintf("%s Agree only if %s reads you these check words: %s.", q.GetText(), q.GetNewcomer().GetName(), words)
	}
	return q.GetText()
}
