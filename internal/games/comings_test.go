package games_test

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/croupier/croupier/internal/games"
	"github.com/croupier/croupier/internal/games/gametest"
	"github.com/croupier/croupier/peer/game"
)

var evenings = flag.Int("evenings", 3, "seeds for each game in TestPlayersComeAndGo")

func TestPlayersComeAndGo(t *testing.T) {
	files, _ := filepath.Glob("../../examples/games/*.toml")
	for _, name := range slices.Concat(games.Catalog{}.Names(), files) {
		g, err := games.Catalog{}.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(*evenings) {
				e := newEvening(t, g, seed)
				if err := e.play(120); err != nil {
					for _, entry := range e.History[max(0, len(e.History)-8):] {
						t.Log(entry.Hand, entry.Action.Proposer, entry.Action.Label, entry.Seated, entry.Unseated, entry.Told)
					}
					t.Fatalf("seed %d, %+v: %v", seed, e.View(0).Attendance, err)
				}
			}
		})
	}
}

// An evening is a game whose players come and go at random.
type evening struct {
	*gametest.PlainTable
	game   *games.Game
	random *rand.Rand
	churn  int // one action in so many is a coming or a going

	lastDealer int
}

func newEvening(t *testing.T, g *games.Game, seed uint64) *evening {
	e := &evening{game: g, random: rand.New(rand.NewPCG(seed, 15)), churn: []int{3, 8, 25}[seed%3]}
	players := min(g.MinPlayers+e.random.IntN(4), g.MaxPlayers)
	terms, err := g.Terms(players, games.Choices{})
	if e.PlainTable = gametest.New(terms, players, seed); err == nil && g.Book != nil {
		e.PlainTable, err = gametest.NewRefereed(g.Book, terms, players, seed)
	}
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func (e *evening) play(actions int) error {
	for ; actions > 0 && !e.Closed(); actions-- {
		before, act := e.View(0), e.advance
		if e.random.IntN(e.churn) == 0 {
			act = func() error { return e.ComeOrGo(e.random) }
		}
		if err := act(); err != nil {
			return err
		}
		if err := e.check(before, e.View(0)); err != nil {
			return err
		}
	}
	return nil
}

// advance makes one action, as bots would. A game may wait only for a seat that sits out.
func (e *evening) advance() error {
	v := e.View(0)
	step := v.Step
	if e.game.File != nil {
		step = e.game.File.Plan(v)
	}
	if e.ShortHanded() {
		step = nil
	}
	for seat := range (v.Roster &^ v.Out).All() {
		own := e.View(seat)
		c, ok := e.game.Advise(own, game.Style(e.random.IntN(4)))
		switch {
		case !ok || step != nil && step.Needs == 0:
		case e.game.Book != nil:
			return e.Command(seat, c)
		default:
			a, err := e.game.Make(own, c)
			return errors.Join(err, e.Apply(seat, a))
		}
	}
	switch {
	case step != nil:
		return e.Run(step)
	case e.game.Name == "free" && !e.ShortHanded():
		if len(v.Cards(game.Pile("stock"))) == 0 {
			return errors.New("there is no stock")
		}
		return nil
	case v.InPlay() || !e.SitAllIn():
		return fmt.Errorf("stuck at %+v", e.game.Board(v))
	}
	return nil
}

func (e *evening) check(before, after *game.View) error {
	if len(e.Fouls) > 0 {
		return fmt.Errorf("foul: %v", e.Fouls)
	} else if e.Closed() {
		return nil
	}
	for _, stack := range after.Zones {
		if owner := stack.Zone.Owner; owner != 0 && !(after.Roster | after.Out).Has(owner) {
			return fmt.Errorf("%s holds cards, but its seat is not in the hand", stack.Zone)
		}
	}
	board := e.game.Board(after)
	if board.Turn&^(after.Roster&^after.Out) != 0 {
		return fmt.Errorf("the game waits for seats %v", board.Turn)
	}
	for seat := range after.Seats().All() {
		e.game.Board(e.View(seat)) // also a seat that sits out can be shown the table
	}
	if e.game.File != nil {
		return errors.Join(e.checkRestart(after), e.checkDealer(before, after))
	}
	return e.checkScores(before, after)
}

func (e *evening) checkRestart(v *game.View) error {
	if e.random.IntN(20) > 0 {
		return nil
	}
	// A node has no last hand once a drop has taken back the end of this one.
	forgetful := *v
	if v.InPlay() {
		forgetful.LastLog = nil
	}
	for _, again := range []*game.View{v, &forgetful} {
		restarted, err := games.Catalog{}.FromTerms(v.Terms)
		if err != nil || !reflect.DeepEqual(restarted.File.Plan(again), e.game.File.Plan(v)) || !reflect.DeepEqual(restarted.Board(again), e.game.Board(v)) {
			return errors.Join(err, errors.New("a restarted node has another plan"))
		}
	}
	return nil
}

// checkDealer sees that the deal passes to the next seat that plays.
func (e *evening) checkDealer(before, after *game.View) error {
	if after.Hand != before.Hand {
		e.lastDealer = e.game.Board(before).Dealer
	}
	want := cmp.Or(after.Roster&^game.AllSeats(e.lastDealer), after.Roster).First()
	counted := slices.ContainsFunc(after.Log, func(entry game.Entry) bool {
		return entry.Action.Moves != nil && entry.Action.Moves[0].Kind == game.KindCount
	})
	if got := e.game.Board(after).Dealer; got != want && !after.InPlay() && !counted {
		return fmt.Errorf("after seat %d, seat %d deals hand %d, not seat %d", e.lastDealer, got, after.Hand, want)
	}
	return nil
}

// checkScores sees that scores change only in hands that a seat plays, and that chips are conserved.
func (e *evening) checkScores(before, after *game.View) error {
	was, is := before.Board().Scores, after.Board().Scores
	if len(is) != len(after.Players) {
		return fmt.Errorf("%d players have the scores %v", len(after.Players), is)
	}
	sum := 0
	for i, score := range is {
		if sum += score; i < len(was) && score != was[i] && !(before.Roster | before.Out).Has(i+1) {
			return fmt.Errorf("the score of seat %d went from %d to %d while it sat out", i+1, was[i], score)
		}
	}
	if _, chips := after.Terms.Options["stack"]; chips && e.game.Name != "blackjack" && sum != 0 {
		return fmt.Errorf("the winnings %v do not add up to nothing", is)
	}
	return nil
}

func TestARebuyWhileWaitingHoldsNobodyUp(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	g, err := games.Catalog{}.Load("holdem")
	must(err)
	terms, err := g.Terms(2, games.Choices{Options: game.Options{"stack": "10"}})
	must(err)
	table, err := gametest.NewRefereed(g.Book, terms, 2, 1)
	must(err)
	neverRebuy := func(v *game.View) (game.Command, bool) {
		c, ok := v.Advise(game.Plain)
		return c, ok && c.Name != "rebuy"
	}
	for table.Advance(neverRebuy) == nil { // until one is busted
	}
	busted := table.View(0).Board().Out.First()
	winner := 3 - busted
	must(table.Apply(winner, game.NewAction("", game.SitOut())))
	must(table.Command(busted, game.Command{Name: "rebuy"}))
	if step := table.View(0).Step; step != nil {
		must(table.Run(step))
	}
	must(table.Apply(busted, game.NewAction("", game.SitOut())))
	must(table.Apply(winner, game.NewAction("", game.SitIn())))
	if v := table.View(0); !v.Roster.Has(winner) {
		t.Errorf("the winner cannot come back: %+v", v.Attendance)
	}
}

func TestAStepLeavesADroppedSeatsCountersAlone(t *testing.T) {
	g, err := games.Catalog{}.Load("../../examples/games/coup.toml")
	if err != nil {
		t.Fatal(err)
	}
	terms, err := g.Terms(3, games.Choices{})
	if err != nil {
		t.Fatal(err)
	}
	table := gametest.New(terms, 3, 1)
	runSteps := func() (err error) {
		for step := g.File.Plan(table.View(0)); step != nil && err == nil; step = g.File.Plan(table.View(0)) {
			err = table.Run(step)
		}
		return err
	}
	if err := runSteps(); err != nil {
		t.Fatal(err)
	}
	steal, err := g.Make(table.View(1), game.Command{Name: "steal", Target: 2})
	if err := errors.Join(err, table.Apply(1, steal), table.Drop(game.SeatsOf(2)), runSteps()); err != nil {
		t.Fatal(err)
	}
	if turn := g.Board(table.View(0)).Turn; turn != game.SeatsOf(3) {
		t.Errorf("the turn is with %v", turn)
	}
}
