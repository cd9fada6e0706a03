package table_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/croupier/croupier/internal/ledger"
	"github.com/croupier/croupier/internal/memnet"
	"github.com/croupier/croupier/internal/transcript"
	"github.com/croupier/croupier/internal/wire"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

var (
	stock   = game.Pile("stock")
	board   = game.Pile("board")
	shoe    = game.Pile("shoe")
	tenCard = game.Deck{Name: "ten", Cards: []string{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"}}
)

// medley is a short game that uses every kind of message: private cards, a
// card for several seats, a flip, a stock that outlives its hand, a reshuffle,
// and a move that the players make themselves.
type medley struct{}

func (medley) Judge(*game.View, game.Action) (game.Decision, string) { return game.Allow, "" }

func (medley) Plan(v *game.View) *game.Step {
	step := func(name string, needs game.Seats, moves ...game.Move) *game.Step {
		return &game.Step{Name: name, Needs: needs, Moves: moves}
	}
	switch {
	case len(v.Stocks) == 0:
		return step("shuffle", 0, game.Shuffle("ten", shoe), game.Shuffle("ten", stock))
	case !did(v, "deal"):
		top := must(v.Top(stock, len(v.Players)+2))
		moves := must(v.Deal(shoe, game.Pile("pair"), 1, game.SeatsOf(v.Hand%len(v.Players)+1, 1)))
		for i, card := range top[2:] {
			moves = append(moves, game.Put(game.Hand(i+1), card), game.Reveal(game.SeatsOf(i+1), card))
		}
		return step("deal", v.Seats(), append(moves, game.Put(board, top[:2]...), game.Reveal(v.Seats(), top[:2]...))...)
	case slices.ContainsFunc(v.Zones, func(s game.Stack) bool { return s.Zone.Owner != 0 }):
		return nil
	case !did(v, "again"):
		return step("again", game.SeatsOf(2), game.Reshuffle(game.Pile("pair of cards"), game.Pile("second")))
	case !did(v, "cut"):
		return step("cut", 0, must(v.Deal(game.Pile("second"), board, 1, game.SeatsOf(2)))...)
	}
	return step("end", 0, game.EndHand(v.StockNumbers()[1:]...), game.Shuffle("ten", stock))
}

func did(v *game.View, label string) bool {
	return slices.ContainsFunc(v.Log, func(e game.Entry) bool { return e.Action.Label == label })
}

func playMedley(n *memnet.Node, v *game.View) {
	hand := game.IDs(v.Cards(game.Hand(v.Me)))
	switch {
	case v.Phase != game.Playing:
	case v.Step != nil && v.Step.Needs.Has(v.Me) && !v.Ready.Has(v.Me):
		_ = n.Next(v.StepKey)
	case len(hand) > 0:
		moves := []game.Move{game.Put(game.Pile("shown"), hand...), game.Reveal(v.Seats(), hand...)}
		if v.Me == 1 {
			moves = append(moves, game.Put(game.Pile("pair of cards"), game.IDs(v.Cards(board))...))
		}
		_ = n.Do(v, game.NewAction("show", moves...))
	}
}

func medleyTable(seed uint64) memnet.Config {
	c := memnet.Config{
		Seed: seed, Seats: 2 + int(seed%3), Rules: medley{}, Play: playMedley,
		Terms: game.Terms{Game: "medley", Decks: []game.Deck{tenCard}, Hands: 2, OpenAtClose: seed%7 == 0},
	}
	if c.Seats > 2 && seed%2 == 0 {
		c.Terms.Method = game.Split
	}
	return c
}

// A witness sees every frame, and fails if a seat signs two bodies for one place.
type witness struct {
	signed map[wire.Place]wire.Hash
	err    error
}

func (w *witness) tap(_, _ int, frame []byte) {
	var f tablev1.Frame
	w.err = errors.Join(w.err, wire.Unmarshal(frame, &f))
	for _, e := range f.Envelopes {
		for _, part := range e.Parts {
			var b wire.Body
			if part.GetBody() == nil || wire.Unmarshal(part.GetBody(), &b) != nil || wire.IsParting(b.Kind) {
				continue
			}
			place := wire.Place{Kind: b.Kind, Action: int(b.Action), Subject: int(b.Subject), From: int(e.Sender), To: int(e.Recipient)}
			if earlier, ok := w.signed[place]; ok && earlier != sha256.Sum256(part.GetBody()) {
				w.err = fmt.Errorf("two bodies were signed for %+v", place)
			}
			w.signed[place] = sha256.Sum256(part.GetBody())
		}
	}
}

// play runs a table to its end, and returns each card that each seat saw.
func play(c memnet.Config, before func(*memnet.Net)) (seen map[string]string, net *memnet.Net, err error) {
	w := &witness{signed: map[wire.Place]wire.Hash{}}
	seen, c.Tap = map[string]string{}, w.tap
	c.Play = func(n *memnet.Node, v *game.View) {
		for _, e := range slices.Concat(v.LastLog, v.Log) {
			for _, card := range e.Cards {
				key := fmt.Sprint(v.Me, " saw ", card.ID)
				if card.SeenBy.Has(v.Me) != (card.Name != "") || seen[key] != "" && card.Name != "" && seen[key] != card.Name {
					w.err = fmt.Errorf("%s as %q, and before as %q", key, card.Name, seen[key])
				}
				if card.Name != "" {
					seen[key] = card.Name
				}
			}
		}
		playMedley(n, v)
	}
	net = memnet.New(c)
	if before != nil {
		before(net)
	}
	net.Run()
	for _, n := range net.Nodes() {
		if v := n.View(); v.Result == nil || v.Result.Verdict != game.Clean || v.Result.Passed != c.Terms.Hands || !n.Released() || len(n.Warnings) > 0 {
			return nil, net, fmt.Errorf("seat %d in hand %d waits for %v, with result %+v and warnings %v", n.Seat, v.Hand, v.Waiting, v.Result, n.Warnings)
		}
	}
	return seen, net, w.err
}

// audited is the ledger of a seat's transcript, read with no key.
func audited(n *memnet.Node) *ledger.Ledger {
	r := must(transcript.NewReader(bytes.NewReader(must(n.Transcript()))))
	l := ledger.New(r.Table)
	for {
		data, err := r.Next()
		if errors.Is(err, io.EOF) {
			return l
		}
		must(l.Receive(must(l.Unmarshal(must(data, err)))))
	}
}

// seeds is 0 to n-1, or the range FIRST-LAST in CROUPIER_SEEDS.
func seeds(t *testing.T, n uint64) (first, last uint64) {
	text := os.Getenv("CROUPIER_SEEDS")
	if text == "" {
		if testing.Short() {
			n /= 10
		}
		return 0, n - 1
	}
	if _, err := fmt.Sscanf(text, "%d-%d", &first, &last); err != nil {
		t.Fatalf("CROUPIER_SEEDS is FIRST-LAST: %v", err)
	}
	return first, last
}

func TestFaultsCostOnlyAPause(t *testing.T) {
	var total memnet.Stats
	for seed, last := seeds(t, 300); seed <= last; seed++ {
		c := medleyTable(seed)
		c.Faults = memnet.Faults{Repeat: 0.05, Reorder: 0.3, Disconnect: 0.02, Crash: 0.015, EarlyTick: 0.1}
		seen, net, err := play(c, func(net *memnet.Net) {
			net.Node(1 + int(seed/3)%c.Seats).Disk.FailAt(1 + int(seed/12)%60)
		})
		if err == nil && seed%4 == 0 {
			if calm, _, _ := play(medleyTable(seed), nil); !reflect.DeepEqual(seen, calm) {
				err = errors.New("the cards differ from those of an undisturbed run")
			} else if r := audited(net.Node(c.Seats)).Result(); r.Verdict != game.Clean {
				err = fmt.Errorf("the transcript audits as %+v", r)
			}
		}
		if err != nil {
			t.Fatalf("%v\nrepeat it with CROUPIER_SEEDS=%d-%[2]d", err, seed)
		}
		total.Crashes, total.Cuts = total.Crashes+net.Crashes, total.Cuts+net.Cuts
	}
	t.Logf("%d crashes and %d cut connections", total.Crashes, total.Cuts)
}

func TestACrashAtEveryWrite(t *testing.T) {
	for _, seed := range []uint64{1, 4} { // three seats, each method
		calm, net, err := play(medleyTable(seed), nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, n := range net.Nodes() {
			t.Run(strconv.Itoa(n.Seat), func(t *testing.T) {
				crashes := 0
				for op := 1; op <= n.Disk.Ops() && (op < 12 || !testing.Short()); op++ {
					seen, net, err := play(medleyTable(seed), func(net *memnet.Net) { net.Node(n.Seat).Disk.FailAt(op) })
					if err != nil || !reflect.DeepEqual(seen, calm) {
						t.Fatalf("seed %d, crash at write %d: other cards, or %v", seed, op, err)
					}
					crashes += net.Crashes
				}
				if crashes < 10 {
					t.Errorf("only %d crashes happened", crashes)
				}
			})
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
