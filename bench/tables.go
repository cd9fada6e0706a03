package main

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"
)

var methods = []string{"oblivious", "split"}

func printCosts(ctx context.Context, p programs, sizes []int, rounds int) error {
	fmt.Printf("Milliseconds of CPU for a hand of hold'em, all players together (%s, %s/%s, %d cores, rounds: %d).\n\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), rounds)
	fmt.Println("| Players | proofs | bare | oblivious | split | proofs ÷ oblivious | oblivious ÷ bare | split ÷ bare | Wall: oblivious | Wall: split |")
	fmt.Println("|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
	for _, n := range sizes {
		cpu, wall := map[string][]float64{}, map[string][]float64{}
		// The dealers take turns, so that a change in the machine's load falls on all of them.
		for range rounds {
			for _, dealer := range append([]string{"proofs", "bare"}, methods...) {
				m, err := measure(ctx, p, dealer, n)
				if err != nil {
					return err
				}
				cpu[dealer], wall[dealer] = append(cpu[dealer], m.CPU), append(wall[dealer], m.Wall)
			}
		}
		proofs, bare, oblivious, split := median(cpu["proofs"]), median(cpu["bare"]), median(cpu["oblivious"]), median(cpu["split"])
		fmt.Printf("| %d | %.0f | %.1f | %.1f | %.1f | %.0f | %.2f | %.2f | %.1f | %.1f |\n", n, proofs, bare, oblivious, split,
			proofs/oblivious, oblivious/bare, split/bare, median(wall["oblivious"]), median(wall["split"]))
	}
	return nil
}

// measure plays enough hands to take a few seconds.
func measure(ctx context.Context, p programs, dealer string, players int) (measurement, error) {
	switch dealer {
	case "proofs":
		return p.yardstick(ctx, dealer, players, max(1, 6/players))
	case "bare":
		return p.yardstick(ctx, dealer, players, 150/players)
	}
	return p.croupier(ctx, dealer, players, max(10, 3600/players/players))
}

func printDelays(ctx context.Context, p programs, sizes []int, delay time.Duration) error {
	const hands = 5
	fmt.Printf("\nFrom the last `next` until every seat has its cards, with %v on every link (median of %d hands).\n\n", delay, hands)
	fmt.Println("| Players | Method | Hole cards, ms | One-way delays | Flop, ms | One-way delays |")
	fmt.Println("|--:|:--|--:|--:|--:|--:|")
	for _, n := range sizes {
		for _, method := range methods {
			m, err := p.croupier(ctx, method, n, hands, "--delay", delay.String())
			if err != nil {
				return err
			}
			fmt.Printf("| %d | %s |", n, method)
			for _, l := range m.Latencies {
				if l.Step == "deal" || l.Step == "flop" {
					fmt.Printf(" %.0f | %.1f |", l.MS, l.Delays)
				}
			}
			fmt.Println()
		}
	}
	return nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
