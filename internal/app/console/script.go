package console

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/croupier/croupier/internal/app/console/command"
	"github.com/croupier/croupier/internal/app/control"
)

// A script is the lines of a pipe or a file, read as they are needed.
type script struct {
	*console
	lines <-chan scriptLine
	ahead []scriptLine // read, but not run
	ended bool         // the rest is for the next table
}

type scriptLine struct {
	command.Request
	number int
	text   string
}

type outcome struct {
	command.Reply
	err error
}

// readScript runs piped lines one after another, each waiting until it applies.
// Lines that the table closes on are left for the next table.
func (c *console) readScript(ctx context.Context, in input) error {
	// The call that closes the table must get to say whether it applied.
	calls, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() {
		if c.finished.Load() {
			time.AfterFunc(time.Second, cancel)
		} else {
			cancel()
		}
	})()

	reading, stopReading := context.WithCancel(ctx)
	s := &script{console: c, lines: c.scan(reading, input{reading, in.source})}
	defer func() {
		stopReading()
		for line := range s.lines {
			s.ahead = append(s.ahead, line)
		}
		for _, line := range slices.Backward(s.ahead) {
			in.putBack(line.text)
		}
	}()
	for !s.ended && s.readOne() && ctx.Err() == nil {
		line := s.take(0)
		o := s.await(ctx, calls, line)
		if errors.Is(o.err, ErrPaused) {
			return o.err
		} else if !s.ended {
			s.report(ctx, line, o)
		}
	}
	return nil
}

// scan sends the lines that hold a command. Its caller must take them all.
func (c *console) scan(ctx context.Context, in input) <-chan scriptLine {
	lines := make(chan scriptLine)
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(in)
		scanner.Split(wholeLines)
		for number := 1; scanner.Scan(); number++ {
			text := strings.TrimSpace(strings.TrimPrefix(scanner.Text(), "\ufeff"))
			req := command.Parse(text)
			if req.Wait = true; req.Name != "" && !strings.HasPrefix(text, "#") {
				lines <- scriptLine{req, number, scanner.Text()}
			}
		}
		if err := scanner.Err(); err != nil && ctx.Err() == nil {
			c.show(ctx, output{problem: "reading commands: " + err.Error()})
		}
	}()
	return lines
}

// wholeLines keeps each line's end, so that it can be put back as it came.
func wholeLines(data []byte, atEOF bool) (int, []byte, error) {
	n, _, err := bufio.ScanLines(data, atEOF)
	if n == 0 {
		return 0, nil, err
	}
	return n, data[:n], err
}

// readOne reports whether there is a line to run.
func (s *script) readOne() bool {
	if len(s.ahead) == 0 {
		if line, more := <-s.lines; more {
			s.ahead = append(s.ahead, line)
		}
	}
	return len(s.ahead) > 0
}

func (s *script) take(i int) scriptLine {
	line := s.ahead[i]
	s.ahead = slices.Delete(s.ahead, i, i+1)
	return line
}

func (s *script) carryOut(ctx context.Context, line scriptLine) (o outcome) {
	o.Reply, o.err = s.run(ctx, line.Request)
	return o
}

func (s *script) report(ctx context.Context, line scriptLine, o outcome) {
	switch {
	case errors.Is(o.err, command.ErrFinished) || control.Reason(o.err) == control.Closed:
		s.ahead, s.ended = slices.Insert(s.ahead, 0, line), true
	case o.err != nil:
		s.show(ctx, output{Reply: o.Reply, problem: fmt.Sprintf("line %d: %s", line.number, command.Message(o.err))})
	case o.Ends:
		s.ended = true
	case !o.Told:
		s.show(ctx, output{Reply: o.Reply})
	}
}
