package main

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/croupier/croupier/peer/game"
)

func timeout(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func TestBotsPlayToACleanAudit(t *testing.T) {
	var out strings.Builder
	if err := run(timeout(t), &out); err != nil {
		t.Fatal(err, "\n", out.String())
	}
	scores := regexp.MustCompile(`score (\d+), audit clean`).FindAllString(out.String(), -1)
	if len(scores) != 3 || scores[0] != scores[1] || scores[0] != scores[2] || !strings.Contains(out.String(), " plays ") {
		t.Errorf("want one score and a clean audit at three seats, got:\n%s", out.String())
	}
}

// lax rules follow the plan, and let their own player propose anything.
type lax struct{ rules }

func (lax) Judge(*game.View, game.Action) (game.Decision, string) { return game.Allow, "" }

func TestTheOthersRefuseACheat(t *testing.T) {
	ctx := timeout(t)
	nodes, err := sitDown(t.TempDir(), lax{}, rules{}, rules{})
	for _, n := range nodes {
		defer n.Close()
	}
	if err != nil {
		t.Fatal(err)
	}
	v, err := nodes[0].Wait(ctx, myTurn)
	if err != nil {
		t.Fatal(err)
	}
	own, bobs := v.Cards(game.Hand(1))[0], v.Cards(game.Hand(2))[0]
	if own.Name != "" || bobs.Name == "" {
		t.Fatalf("ann sees %q in her hand and %q in bob's", own.Name, bobs.Name)
	}
	truth := clueFor(v, 2, strings.Fields(bobs.Name)[0])
	lie := truth
	if lie.word = colours[0]; is(bobs, lie.word) {
		lie.word = colours[1]
	}
	for name, a := range map[string]game.Action{
		"a look at her own card":    game.NewAction("play", game.Reveal(game.SeatsOf(1), own.ID)),
		"a false clue":              lie.action(),
		"a discard with all tokens": use(v, "discard", 1, own.ID),
	} {
		if _, err := nodes[0].Propose(ctx, v, a); !errors.Is(err, game.ErrRefused) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := nodes[0].Propose(ctx, v, truth.action()); err != nil {
		t.Errorf("a true clue: %v", err)
	}
}
