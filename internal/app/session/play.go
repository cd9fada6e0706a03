package session

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"

	"github.com/hashicorp/go-hclog"

	"github.com/croupier/croupier/internal/app/autoplay"
	"github.com/croupier/croupier/internal/app/console"
	"github.com/croupier/croupier/internal/net/lobby"
	"github.com/croupier/croupier/internal/store/home"
	"github.com/croupier/croupier/internal/store/journal"
	"github.com/croupier/croupier/internal/store/tablefile"
	"github.com/croupier/croupier/internal/store/transcript"
	"github.com/croupier/croupier/internal/sys/exit"
	"github.com/croupier/croupier/internal/sys/secretfile"
	"github.com/croupier/croupier/peer"
	"github.com/croupier/croupier/peer/game"
	startv1 "github.com/croupier/croupier/proto/croupier/start/v1"
)

var exitStatus = map[game.Verdict]error{game.Clean: nil, game.Cheated: exit.Failed, game.Incomplete: exit.Incomplete}

// play plays the open table and those that follow it by `again`.
func (s *session) play(ctx context.Context) error {
	for {
		again := &againRequest{file: s.file, catalog: s.Games}
		end, err := s.playTable(ctx, again)
		if errors.Is(err, console.ErrPaused) {
			s.note(fmt.Sprintf("Paused. %s; resume with `%s`.", whilePaused(end), s.resumeCommand()))
			return exit.Incomplete
		} else if err != nil {
			return err
		}
		follows, err := s.gatherAgain(ctx, end, again)
		if err != nil && ctx.Err() == nil {
			s.problem = "No new table: " + err.Error()
			s.note(s.problem + ".")
		}
		if !follows || err != nil {
			return s.finish(ctx, end.Result.Verdict)
		}
	}
}

// whilePaused says what the table does without this node.
func whilePaused(v *game.View) string {
	switch {
	case v == nil || !v.Changeable:
		return "The table stays open, and the others wait for you"
	case v.Leaving.Has(v.Me) && v.Roster.Has(v.Me):
		return "The hand that you left is not signed, so you have no verdict yet, and the others wait for you or drop you"
	case !(v.Roster | v.Returning).Has(v.Me):
		return "The table stays open, and the others play on without you"
	}
	return "The table stays open, and the others wait for you or drop you"
}

// finish makes the last table's verdict the exit status, unless the start page comes next.
func (s *session) finish(ctx context.Context, verdict game.Verdict) error {
	if s.hasStartPage {
		return nil
	}
	s.desk.Enter(startv1.Stage_STAGE_DONE, s.me.Name, s.problem)
	if s.page != nil && s.page.InUse() {
		s.note("The page stays up for the audit. Close it, or press Ctrl-C, to quit.")
		s.page.Linger(ctx)
	}
	return exitStatus[verdict]
}

// playTable returns the last view, once the transcript is saved.
func (s *session) playTable(ctx context.Context, again *againRequest) (*game.View, error) {
	notices := make(chan string, 64)
	visitors := &lobby.Visitors{Listener: s.port.Lend()}
	config := s.nodeConfig(s.table, s.file, visitors)
	config.Returns = s.table.Left
	config.Logger, config.Rules = s.logger(notices), s.api.Rules(s.file.Rules.Game, s.table.Dir)
	node, err := s.Start(config)
	if err != nil {
		return nil, unusable(s.table, err)
	}
	defer node.Close()
	if config.Returns {
		if err := s.comeBack(ctx, node); err != nil {
			return nil, err
		}
	}
	inviting, stopInviting := context.WithCancel(ctx)
	invitation := &invitation{session: s, node: node, dir: s.table.Dir, seat: s.currentSeat(), visitors: visitors, ctx: inviting}
	defer invitation.wait()
	defer stopInviting()
	s.api.OnInvite(invitation.invite)
	again.node, again.seat = node, s.seatIn(s.file)
	s.api.OnAgain(again.propose)
	s.api.SetCheckWords(s.file.Words())
	s.api.SetTable(node, s.file.Rules.Game)
	s.desk.Enter(startv1.Stage_STAGE_TABLE, s.me.Name, "")

	s.atTable = true
	err = s.attend(ctx, node, notices)
	if err := s.noteJoined(node); err != nil { // the journal has them too
		s.note("Warning: " + err.Error() + ".")
	}
	if err != nil {
		return node.View(), err
	}
	s.atTable = false
	end := node.View()
	s.print(changedVerdict(node.Events(ctx, 0), end)...)
	return end, s.record(node, end)
}

// record stores how a table has ended.
func (s *session) record(node *peer.Node, end *game.View) error {
	if end.TableID == "" {
		s.note("The table never began, so it has no transcript.")
		s.table.Outcome = home.Unplayed
		return s.table.SaveState()
	}
	tell := func(loss error) { s.note("Warning: " + loss.Error() + ".") }
	switch err := secretfile.Replace(s.table.TranscriptPath(), transcript.Salvaging(node.Export, tell)); {
	case errors.Is(err, journal.ErrDamaged): // trying again cannot help, so the table must not stay open
		tell(err)
	case err != nil:
		return err
	default:
		defer s.print("Transcript: " + s.table.TranscriptPath())
	}
	s.table.Outcome, s.table.ID, s.table.Left = string(end.Result.Verdict), end.TableID, end.Result.Left
	if s.table.Left && !s.hasStartPage {
		s.note(fmt.Sprintf("While the table goes on, `%s` or an invite brings you back to your score.", s.resumeCommand()))
	}
	return s.table.SaveState()
}

// attend runs the console, and unattended play, until the table has finished.
func (s *session) attend(ctx context.Context, node *peer.Node, notices chan string) error {
	var workers sync.WaitGroup
	defer workers.Wait()
	playing, stop := context.WithCancel(ctx)
	defer stop()
	failed := make(chan error, 1)
	workers.Go(func() { s.watchNewcomers(playing, node, notices) })
	bot := autoplay.Auto
	if s.Admit {
		bot = autoplay.Welcoming
	}
	if s.Auto {
		workers.Go(func() {
			if err := bot(playing, node, s.file.Rules.Game); err != nil && playing.Err() == nil {
				failed <- fmt.Errorf("unattended play stopped: %w", err)
				stop()
			}
		})
	}
	err := console.Run(playing, s.conn, s.In, s.Out, console.Options{Errors: s.Err, Notices: notices})
	if len(failed) > 0 {
		err = <-failed
	}
	if err != nil {
		stop()
	}
	// If the node has stopped by itself, its reason is the one to give.
	_, nodeErr := node.Result(playing)
	switch {
	case nodeErr != nil && !errors.Is(nodeErr, context.Canceled):
		return fmt.Errorf("the node stopped: %w\nOnce that is mended, resume with `%s`", nodeErr, s.resumeCommand())
	case err != nil:
		return err
	case nodeErr != nil:
		return console.ErrPaused
	}
	return nil
}

func (s *session) nodeConfig(table *home.TableDir, file *tablefile.File, listener net.Listener) peer.Config {
	config := peer.Config{Identity: s.me.Identity, Terms: file.Terms, Dir: table.Dir, Listener: listener, Rules: file.Rules.Game.Rules(), Rulebook: file.Rules.Game.Book}
	config.Stays, config.Welcome = true, file.Welcome
	seats := file.Seats // the node finds the later ones in its journal
	if file.Welcome != nil {
		seats = file.Everyone().Seats
	}
	for _, seat := range seats {
		config.Seats = append(config.Seats, peer.Seat(seat))
	}
	return config
}

func (s *session) logger(notices chan<- string) hclog.Logger {
	options := &hclog.LoggerOptions{Level: s.LogLevel, Output: s.Err}
	if s.atTerminal() && s.LogLevel >= hclog.Warn {
		options.Output, options.DisableTime = aboveThePrompt(notices), true
	}
	return hclog.New(options)
}

// aboveThePrompt hands lines to the console, and drops those that it has no room for.
type aboveThePrompt chan<- string

func (notices aboveThePrompt) Write(line []byte) (int, error) {
	select {
	case notices <- strings.TrimSpace(string(line)):
	default:
	}
	return len(line), nil
}
