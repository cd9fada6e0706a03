// Bench measures croupier-sim beside the yardsticks in one run, and prints Markdown tables.
//
//	go run -C bench . [-players 3,6,9,16] [-rounds 3] [-delay 20ms] [-hands 1000]
//
// All play the same hand of hold'em. The yardsticks are our own implementations
// of the two usual ways to deal, and run in memory. Croupier's figure is that of
// real nodes, with TLS, signatures, journals and their audit.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"time"
)

func main() {
	players := flag.String("players", "3,6,9,16", "table sizes, from 3 to 16")
	rounds := flag.Int("rounds", 3, "how often each CPU figure is measured; the median is shown")
	delay := flag.Duration("delay", 20*time.Millisecond, "the one-way delay on every link; 0 skips that table")
	hands := flag.Int("hands", 1000, "the length of the long game whose audit is timed; 0 skips the table of commands")
	flag.Parse()
	if err := run(*players, *rounds, *delay, *hands); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(players string, rounds int, delay time.Duration, hands int) error {
	var sizes []int
	for field := range strings.SplitSeq(players, ",") {
		n, err := strconv.Atoi(strings.TrimSpace(field))
		if err != nil || n < 3 || n > 16 {
			return fmt.Errorf("-players takes numbers from 3 to 16, not %q", field)
		}
		sizes = append(sizes, n)
	}
	if rounds < 1 || delay < 0 || hands < 0 || flag.NArg() > 0 {
		return errors.New("-rounds must be at least 1, -delay and -hands must not be negative, and there are no arguments")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	dir, err := os.MkdirTemp("", "croupier-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	p := programs{dir}
	if err := p.build(ctx); err != nil {
		return err
	}
	err = printCosts(ctx, p, sizes, rounds)
	if err == nil && delay > 0 {
		err = printDelays(ctx, p, sizes, delay)
	}
	if err == nil && hands > 0 {
		err = printCommands(ctx, p, hands)
	}
	return err
}
