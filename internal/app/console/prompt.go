package console

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/croupier/croupier/internal/app/console/command"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

// readPrompt runs what a person types. A proposal can wait a minute for the
// others, so commands run beside the prompt.
func (c *console) readPrompt(ctx context.Context, _ input) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var pending []context.CancelFunc // of the commands that were slow to finish
	for {
		line, err := c.screen.prompt.readLine()
		if errors.Is(err, io.EOF) {
			return ErrPaused
		} else if err != nil {
			return err
		}
		req := command.Parse(line)
		switch ownName(req.Name) {
		case "pause":
			return ErrPaused
		case "withdraw":
			for _, cancel := range pending {
				cancel()
			}
			pending = nil
			continue
		}
		if req.Name == "" {
			continue
		}
		callCtx, cancel := context.WithCancel(ctx)
		req.Shown = func(q *controlv1.Question) bool { return c.asked.answer(q, time.Now()) }
		running.Go(func() {
			defer cancel()
			switch reply, err := c.run(callCtx, req); {
			case callCtx.Err() != nil:
			case err != nil:
				c.show(ctx, output{Reply: reply, problem: command.Message(err)})
			case !reply.Told:
				c.show(ctx, output{Reply: reply})
			}
		})
		// Pasted lines keep their order, unless one has to wait for another player.
		select {
		case <-callCtx.Done():
		case <-time.After(settling):
			pending = append(pending, cancel)
		}
	}
}
