// Package control is a node's local API: a gRPC service that wraps package
// peer, and the owner-only socket that it listens on.
package control

import (
	"context"
	"sync"

	"github.com/croupier/croupier/internal/app/autoplay"
	"github.com/croupier/croupier/internal/games"
	"github.com/croupier/croupier/peer"
	"github.com/croupier/croupier/peer/game"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

// A Server serves one seat, at one table after another.
type Server struct {
	controlv1.UnimplementedControlServiceServer

	mu          sync.Mutex
	sitting     *sitting
	changed     chan struct{} // closed when the sitting is replaced, or the server stops
	stopped     bool
	checkWords  string
	again       func(context.Context, *controlv1.AgainRequest) error
	invite      func(context.Context) (*controlv1.InviteResponse, error)
	leaveLobby  func() bool
	nextReferee *refereeing
}

// A sitting is the server's time at one table.
type sitting struct {
	node    *peer.Node
	game    *games.Game
	about   *controlv1.Game
	clock   *autoplay.Clock
	referee *refereeing // nil if no program can attach

	left  context.Context // done once the server has moved on from an unfinished table
	leave context.CancelFunc
}

// NewServer returns a server that has no table yet.
func NewServer() *Server { return &Server{changed: make(chan struct{})} }

// SetTable makes the server play at n's table. Streams on the table before it end.
func (s *Server) SetTable(n *peer.Node, g *games.Game) {
	t := &sitting{node: n, game: g, about: gameMessage(g, n.View().Terms), clock: autoplay.NewClock(g)}
	t.left, t.leave = context.WithCancel(context.Background())
	if n.View().Terms.Clock != 0 {
		go t.clock.Run(t.left, n)
	}
	go autoplay.SeeOut(t.left, n)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endStreams()
	s.sitting, t.referee, s.nextReferee = t, s.nextReferee, nil
}

// SetCheckWords gives the words that statuses carry from now on.
func (s *Server) SetCheckWords(words string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.checkWords = words
}

// OnAgain sets what the Again call does.
func (s *Server) OnAgain(handle func(context.Context, *controlv1.AgainRequest) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.again = handle
}

// OnInvite sets what the Invite call does at a table whose players can change.
func (s *Server) OnInvite(handle func(context.Context) (*controlv1.InviteResponse, error)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.invite = handle
}

// OnLeave sets what Leave, Close and Abort try first. It reports whether the node was in a lobby, and has left it.
func (s *Server) OnLeave(leaveLobby func() bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.leaveLobby = leaveLobby
}

func (s *Server) stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopped = true
	s.endStreams()
}

// endStreams spares those of a finished table: they end by themselves, once
// they have delivered the result.
func (s *Server) endStreams() {
	if s.sitting != nil && s.sitting.node.View().Phase != game.Finished {
		s.sitting.leave()
	}
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *Server) current() (*sitting, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sitting == nil {
		return nil, errNoTable
	}
	return s.sitting, nil
}

// after waits for a table other than old.
func (s *Server) after(ctx context.Context, old *sitting) (*sitting, error) {
	for {
		s.mu.Lock()
		t, changed, stopped := s.sitting, s.changed, s.stopped
		s.mu.Unlock()
		switch {
		case stopped:
			return nil, peer.ErrStopped
		case t != old:
			return t, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// during is ctx, cut short when the server moves on from the table.
func (t *sitting) during(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(t.left, cancel)
	return ctx, func() { stop(); cancel() }
}

// at runs a call at the current table, and gives its error a type.
func at[T any](ctx context.Context, s *Server, call func(context.Context, *sitting) (*T, error)) (*T, error) {
	t, err := s.current()
	if err != nil {
		return nil, typed(err)
	}
	ctx, cancel := t.during(ctx)
	defer cancel()
	response, err := call(ctx, t)
	if err != nil && t.left.Err() != nil {
		err = peer.ErrStopped
	}
	return response, typed(err)
}
