package control

import (
	"context"
	"errors"
	"slices"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/croupier/croupier/internal/app/autoplay"
	"github.com/croupier/croupier/peer/game"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

// How long Leave and Close wait for the table's answer: a little more than
// players have for theirs, or not long if a seat cannot be reached.
const (
	leavePatience       = 70 * time.Second
	leavePatienceIfDown = 3 * time.Second
)

func patiently(ctx context.Context, v *game.View) (context.Context, context.CancelFunc) {
	if autoplay.Unreachable(v) != 0 || v.Phase == game.Seating || v.Halted != "" {
		return context.WithTimeout(ctx, leavePatienceIfDown)
	}
	return context.WithTimeout(ctx, leavePatience)
}

// Leave takes this seat away.
func (s *Server) Leave(ctx context.Context, req *controlv1.LeaveRequest) (*controlv1.LeaveResponse, error) {
	if s.leftLobby() {
		return &controlv1.LeaveResponse{Lobby: true}, nil
	}
	return at(ctx, s, func(ctx context.Context, t *sitting) (*controlv1.LeaveResponse, error) {
		v := t.node.View()
		ctx, cancel := patiently(ctx, v)
		defer cancel()
		switch {
		case !v.Changeable || v.Phase != game.Playing:
			return &controlv1.LeaveResponse{}, t.node.Leave(ctx)
		case (v.Leaving | v.Gone).Has(v.Me):
			return &controlv1.LeaveResponse{}, nil
		}
		// Node.Leave would wait for the end of the hand, and abort if the caller did not.
		_, err := t.node.Do(ctx, func(v *game.View) (game.Action, error) {
			if leaveVoids(v) && !req.GetVoidHand() {
				return game.Action{}, notNow("%s", leaveText(v))
			}
			return game.NewAction("leave", game.Leave()), nil
		})
		if err != nil && !errors.Is(err, errNotNow) {
			err = t.node.Abort("left the table")
		}
		if errors.Is(err, game.ErrClosed) {
			err = nil
		}
		return &controlv1.LeaveResponse{}, err
	})
}

// leaveVoids reports whether this seat is in a hand that cannot go on without it.
func leaveVoids(v *game.View) bool {
	moved := slices.ContainsFunc(v.Log, func(e game.Entry) bool { return e.Action.Proposer == v.Me && e.Action.Command != nil })
	return v.Changeable && !v.Terms.Folds && (v.Roster &^ v.Out).Has(v.Me) && (v.InPlay() || moved)
}

// leaveText says what Leave would do.
func leaveText(v *game.View) string {
	text := "Leaving takes only you away."
	switch {
	case v.Phase != game.Playing:
		return ""
	case !v.Changeable && v.Terms.Sealed():
		return "Leaving asks to close the table for everyone, and aborts it if anyone says no."
	case !v.Changeable:
		return "Leaving asks to close the table for everyone. If anyone says no it aborts, which makes every card public."
	case leaveVoids(v):
		text = "This game has no folding, so leaving now voids the hand for everyone, and you forfeit any stake in it."
	case (v.Roster &^ v.Out).Has(v.Me) && v.InPlay():
		text = "Leaving folds your hand, and you forfeit any stake in it. Your node stays until the others have played the hand out and said next."
	}
	if (v.Seats() &^ v.Gone &^ v.Leaving).Without(v.Me).Count() < v.Terms.FewestPlayers() {
		text += " Too few players would remain, so the table then closes."
	}
	return text
}

// Close asks to close the table for everyone.
func (s *Server) Close(ctx context.Context, _ *controlv1.CloseRequest) (*controlv1.CloseResponse, error) {
	if s.leftLobby() {
		return &controlv1.CloseResponse{Lobby: true}, nil
	}
	return at(ctx, s, func(ctx context.Context, t *sitting) (*controlv1.CloseResponse, error) {
		v := t.node.View()
		ctx, cancel := patiently(ctx, v)
		defer cancel()
		if v.Phase != game.Playing {
			return &controlv1.CloseResponse{}, t.node.CloseTable(ctx)
		} else if v.Leaving.Has(v.Me) {
			return nil, notNow("you have left, so it is for the others to close the table")
		} else if !v.Roster.Has(v.Me) {
			return nil, notNow("only those who play can ask to close the table: sit in first, or leave")
		}
		_, err := t.node.Do(ctx, func(*game.View) (game.Action, error) { return game.NewAction("close", game.CloseTable()), nil })
		switch {
		case errors.Is(err, game.ErrClosed):
			err = nil
		case errors.Is(err, game.ErrRefused):
			err = sentence(game.ErrRefused, "the others did not agree to close the table; you can still leave it")
		case errors.Is(err, context.DeadlineExceeded):
			err = notNow("a close needs every player's answer. %s You can still leave or abort.", waiting(v, t.board(v)).GetText())
		}
		return &controlv1.CloseResponse{}, err
	})
}

func (s *Server) leftLobby() bool {
	s.mu.Lock()
	leave := s.leaveLobby
	s.mu.Unlock()
	return leave != nil && leave()
}

// Abort takes this seat away at once.
func (s *Server) Abort(ctx context.Context, req *controlv1.AbortRequest) (*controlv1.AbortResponse, error) {
	if s.leftLobby() {
		return &controlv1.AbortResponse{Lobby: true}, nil
	}
	return at(ctx, s, func(_ context.Context, t *sitting) (*controlv1.AbortResponse, error) {
		return &controlv1.AbortResponse{}, t.node.Abort(req.GetReason())
	})
}

// Again closes the table and starts another.
func (s *Server) Again(ctx context.Context, req *controlv1.AgainRequest) (*controlv1.AgainResponse, error) {
	s.mu.Lock()
	handle := s.again
	s.mu.Unlock()
	if handle == nil {
		return nil, status.Error(codes.Unimplemented, "this node cannot start another table")
	}
	// The caller may go away with the old table, which must not stop the new one.
	return &controlv1.AgainResponse{}, typed(handle(context.WithoutCancel(ctx), req))
}
