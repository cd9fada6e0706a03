package control

import (
	"context"
	"fmt"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/croupier/croupier/internal/store/tablefile"
	"github.com/croupier/croupier/peer/game"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

var seatingMoves = map[game.Kind]string{
	game.KindSitOut: "sit out", game.KindSitIn: "sit in", game.KindLeave: "leave",
	game.KindJoin: "join", game.KindDrop: "drop", game.KindRebuild: "rebuild",
}

// checkChangeable says why players cannot come and go now.
func checkChangeable(v *game.View) error {
	switch {
	case v.Phase == game.Seating:
		return notNow("the table has not begun")
	case v.Phase != game.Playing:
		return game.ErrClosed
	case !v.Terms.Sealed():
		return sentence(game.ErrIllegal, "under the %s method the players stay the same until the table closes; `again` starts one with other players", v.Terms.Method)
	case !v.Changeable:
		return sentence(game.ErrIllegal, "the rules of %s keep the same players until the table closes; `again` starts one with other players", v.Terms.Game)
	}
	return nil
}

// SitOut has this seat sit out from the next hand.
func (s *Server) SitOut(ctx context.Context, _ *controlv1.SitOutRequest) (*controlv1.SitOutResponse, error) {
	return at(ctx, s, func(ctx context.Context, t *sitting) (*controlv1.SitOutResponse, error) {
		v := t.node.View()
		if err := checkChangeable(v); err != nil {
			return nil, err
		} else if _, next, _ := attendance(v, v.Me); next != playing {
			return nil, notNow("%s", absence(v, t.clock.RanOut()))
		}
		return &controlv1.SitOutResponse{}, t.node.SitOut(ctx)
	})
}

// SitIn has this seat play again from the next hand.
func (s *Server) SitIn(ctx context.Context, _ *controlv1.SitInRequest) (*controlv1.SitInResponse, error) {
	return at(ctx, s, func(ctx context.Context, t *sitting) (*controlv1.SitInResponse, error) {
		v := t.node.View()
		if err := checkChangeable(v); err != nil {
			return nil, err
		} else if _, next, _ := attendance(v, v.Me); next == playing {
			return &controlv1.SitInResponse{}, nil
		} else if v.Leaving.Has(v.Me) {
			return nil, notNow("you have left: once your node has exited, start it again to come back to your score")
		}
		return &controlv1.SitInResponse{}, t.node.SitIn(ctx)
	})
}

// barToNewcomers says why the table would refuse any newcomer now, if it would.
func barToNewcomers(v *game.View) string {
	switch members := v.Seats() &^ v.Gone; {
	case members.Count() >= v.Terms.MostPlayers():
		return "The table is full, so this works only once somebody leaves. A dropped player keeps their seat; `again --without NAME --add 1` replaces them."
	case len(v.Players) >= game.MaxSeats:
		return fmt.Sprintf("The table has had all its %d players, so this works only for one who has left.", game.MaxSeats)
	case !v.Roster.Majority(members):
		return "A newcomer needs the consent of most of the table, so this works only once more players sit in."
	}
	return ""
}

// Invite makes an invite to the running table.
func (s *Server) Invite(ctx context.Context, _ *controlv1.InviteRequest) (*controlv1.InviteResponse, error) {
	s.mu.Lock()
	handle := s.invite
	s.mu.Unlock()
	return at(ctx, s, func(ctx context.Context, t *sitting) (*controlv1.InviteResponse, error) {
		v := t.node.View()
		if err := checkChangeable(v); err != nil {
			return nil, err
		} else if v.Terms.FewestPlayers() == v.Terms.MostPlayers() {
			// No seat ever comes free, since the table closes when a player leaves.
			return nil, sentence(game.ErrIllegal, "the game takes exactly %d players, so nobody can join this table; `again --without NAME --add 1` replaces a player", v.Terms.MostPlayers())
		} else if handle == nil {
			return nil, status.Error(codes.Unimplemented, "this node cannot invite a player")
		}
		response, err := handle(ctx)
		if bar := barToNewcomers(t.node.View()); err == nil && bar != "" {
			response.Lines = append(response.Lines, bar)
		}
		return response, err
	})
}

const (
	playing    = controlv1.Attendance_ATTENDANCE_PLAYING
	sittingOut = controlv1.Attendance_ATTENDANCE_SITTING_OUT
	dropped    = controlv1.Attendance_ATTENDANCE_DROPPED
	left       = controlv1.Attendance_ATTENDANCE_LEFT
)

// attendance is a seat's in this hand and the next, and both in a few words.
func attendance(v *game.View, seat int) (now, next controlv1.Attendance, text string) {
	switch {
	case v.Gone.Has(seat):
		now, text = left, "left"
	case v.Roster.Has(seat):
		now = playing
	case v.Dropped.Has(seat):
		now, text = dropped, "dropped"
	default:
		now, text = sittingOut, "sitting out"
	}
	switch {
	case v.Leaving.Has(seat):
		return now, left, "leaving"
	case v.Resting.Has(seat):
		return now, sittingOut, "sits out next hand"
	case v.Returning.Has(seat):
		return now, playing, "plays next hand"
	}
	return now, now, text
}

const untilSigned = "Your node then gives your verdict and exits. If you quit now, they must wait for you or drop you, and you have no verdict until you resume."

// justJoined reports whether this seat is a newcomer whose node has yet to sit it in.
func justJoined(v *game.View) bool {
	for _, e := range slices.Backward(v.Log) {
		if e.Action.Proposer == v.Me {
			return false
		} else if joins(e.Action) && e.Action.Moves[0].Player.Key == v.Players[v.Me-1].Key {
			return true
		}
	}
	return false
}

// absence tells this seat why it does not play on. With ranOut, its clock has sat it out.
func absence(v *game.View, ranOut bool) string {
	now, next, _ := attendance(v, v.Me)
	switch {
	case v.Phase != game.Playing:
		return ""
	case v.Roster == game.SeatsOf(v.Me) && next == playing:
		// The last to sit out is kept on, to order the others' return.
		return "Nobody else is in play, so your node keeps the table open: leave it running. You are dealt in once enough players sit in."
	case now == playing && next == playing:
		return ""
	case next == playing || justJoined(v):
		return "You are dealt in at the next hand."
	case next == left && now != playing:
		return "You have left. Your node gives your verdict and exits when this hand is signed. Nobody waits for you if you quit sooner."
	case next == left && len(v.Board().Result) > 0:
		return "The result is in, but the hand is signed only when the others have said next. " + untilSigned
	case next == left:
		return "You have left, but the others need your node until this hand is played out and signed. " + untilSigned
	case now == playing && ranOut:
		return "Your time ran out, so your node makes your moves in this hand: leave it running. You then sit out, unless you sit in."
	case now == playing:
		return "You sit out from the next hand, unless you sit in. Until this one has ended, the table still needs you."
	case now == dropped:
		return "The others dropped you and played on, which convicts you of nothing. Sit in to play from the next hand."
	case ranOut:
		return "You are sitting out, since your time ran out. Sit in to play from the next hand."
	}
	return "You are sitting out. Sit in to play from the next hand."
}

func joins(a game.Action) bool { return a.ChangesSeats() && a.Moves[0].Kind == game.KindJoin }

func newcomerMessage(v *game.View, a game.Action) *controlv1.Newcomer {
	if !joins(a) {
		return nil
	}
	p := a.Moves[0].Player
	return &controlv1.Newcomer{Name: p.Name, Fingerprint: p.Key.Fingerprint(), CheckWords: tablefile.JoinWords(v.TableID, p)}
}

// doorRules are game.Manners, but refuse a newcomer whose name could mislead.
type doorRules struct{}

func (doorRules) Judge(v *game.View, a game.Action) (game.Decision, string) {
	if joins(a) {
		if err := tablefile.CheckNewcomer(v.Players, a.Moves[0].Player.Name); err != nil {
			return game.Refuse, err.Error()
		}
	}
	return game.Manners.Judge(v, a)
}
