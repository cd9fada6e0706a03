// Package console lets a person, or a script of lines, play a seat through the
// local API.
package console

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
	"google.golang.org/grpc"

	"github.com/croupier/croupier/internal/app/console/command"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

// ErrPaused means that the player stopped the console with the table still open.
var ErrPaused = errors.New("paused")

// Options adjust a console. The zero value is fine.
type Options struct {
	// Errors gets what goes wrong with piped lines. The default is os.Stderr.
	Errors io.Writer
	// Notices are lines of the caller's own, printed without garbling the prompt.
	Notices <-chan string

	patience time.Duration // in place of scriptPatience
}

type console struct {
	client   controlv1.ControlServiceClient
	screen   *Screen
	outputs  chan output
	latest   atomic.Pointer[controlv1.Status]
	asked    asked
	patience time.Duration
	finished atomic.Bool // the verdict is printed
}

// An output is a command's reply or error, on its way to the screen.
type output struct {
	command.Reply
	problem string
}

// Run plays one table. It returns nil once the table has finished and the
// verdict is printed, and ErrPaused on Ctrl-C or when ctx ends. At the end of
// piped input it goes on printing events. Whatever else reads in must do so
// through [Input].
func Run(ctx context.Context, conn *grpc.ClientConn, in *os.File, out io.Writer, opts Options) error {
	c := &console{client: controlv1.NewControlServiceClient(conn), screen: NewScreen(out), outputs: make(chan output)}
	if opts.Errors == nil {
		opts.Errors = os.Stderr
	}
	c.screen.errors, c.patience = opts.Errors, cmp.Or(opts.patience, scriptPatience)

	var workers sync.WaitGroup
	playing, stop := context.WithCancelCause(ctx)
	read := c.readScript
	if term.IsTerminal(int(in.Fd())) && c.screen.terminal != nil {
		restore, err := c.screen.openPrompt(newInput(playing, in), c.complete)
		if err != nil {
			stop(nil)
			return err
		}
		defer restore()
		read = c.readPrompt
	}
	defer workers.Wait()
	defer stop(nil)

	feed := openFeed(playing, c.client, &workers)
	workers.Go(func() {
		if err := read(playing, newInput(playing, in)); err != nil {
			stop(err)
		}
	})
	err := newTeller(c, feed).tell(playing, opts.Notices)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ErrPaused
	case playing.Err() != nil:
		return context.Cause(playing)
	}
	return errors.New(command.Message(err))
}

func (c *console) show(ctx context.Context, o output) {
	select {
	case c.outputs <- o:
	case <-ctx.Done():
	}
}

// run carries out a request, which may be one of the console's own.
func (c *console) run(ctx context.Context, req command.Request) (command.Reply, error) {
	switch ownName(req.Name) {
	case "help":
		return c.help(ctx, req.Args)
	case "pause":
		return command.Reply{}, ErrPaused
	}
	return command.Run(ctx, c.client, req)
}
