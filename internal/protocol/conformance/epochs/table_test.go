package epochs

import (
	"slices"
	"testing"

	"github.com/croupier/croupier/internal/audit/audittest"
	"github.com/croupier/croupier/internal/protocol/deal"
	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/machine"
	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

var (
	stock = audittest.Stock
	board = audittest.Board
	seats = game.SeatsOf
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A table is a sealed one with a small deck, whose network and cheats the test controls.
type table struct {
	*memnet.Net
	t     *testing.T
	wire  *wire.Charter
	heard []message // all that has reached any seat, or was kept from it

	lose func(m message) bool              // keeps a message from its hearer
	edit func(from int, b *wire.Body) bool // may change a body, which is signed only if it returns true
	slow func(from, to int) bool           // holds whole frames until flush
	late []func()

	rebuiltAs [game.MaxSeats + 1][]int // by seat: the stock numbers whose secrets its rebuilds took
}

// A message is a body on its way to one seat.
type message struct {
	*wire.Body
	from, to, hearer int
	envelope         *tablev1.Envelope
}

func sit(t *testing.T, n int, changes ...func(*memnet.Config)) *table {
	tb, c := &table{t: t}, audittest.Small(1, n, game.Sealed)
	c.Stays, c.Terms.Folds = true, true
	c.Open = func(c machine.Config, saved *stored.Recovered) (machine.Machine, error) {
		c.Keys = signer{c.Keys, tb}
		m, err := machine.Open(c, saved)
		return ear{m, tb, c.Me}, err
	}
	for _, change := range changes {
		change(&c)
	}
	tb.Net = memnet.New(c)
	tb.run()
	tb.wire = audittest.Split(t, tb.transcript(1)).Table
	return tb
}

func seeded(seed uint64) func(*memnet.Config) { return func(c *memnet.Config) { c.Seed = seed } }

type signer struct {
	machine.Keyring
	tb *table
}

func (s signer) Seal(t *wire.Charter, to int, bodies []*wire.Body) *wire.Envelope {
	withheld := func(b *wire.Body) bool { return s.tb.edit != nil && !s.tb.edit(t.Owner, b) }
	return s.Keyring.Seal(t, to, slices.DeleteFunc(slices.Clone(bodies), withheld))
}

func (s signer) Secrets(t *wire.Charter, stock, size int) deal.Secrets {
	secrets := s.Keyring.Secrets(t, stock, size)
	secrets.Another = func(stock, size int) deal.Secrets {
		s.tb.rebuiltAs[t.Owner] = append(s.tb.rebuiltAs[t.Owner], stock)
		return s.Keyring.Secrets(t, stock, size)
	}
	return secrets
}

type ear struct {
	machine.Machine
	tb   *table
	seat int
}

func (e ear) Receive(from int, data []byte) {
	tb, f := e.tb, new(tablev1.Frame)
	if tb.slow != nil && tb.slow(from, e.seat) {
		tb.late = append(tb.late, func() { tb.hand(from, e.seat, data) })
		return
	}
	must(0, wire.Unmarshal(data, f))
	for i, p := range f.Envelopes {
		if tb.wire == nil {
			break
		}
		envelope := must(tb.wire.Parse(p))
		envelope.Keep(func(m *wire.Message) bool {
			_ = m.Decode() // a malformed body is passed on like any other
			heard := message{m.Body, m.From, m.To, e.seat, m.Alone()}
			tb.heard = append(tb.heard, heard)
			return tb.lose == nil || !tb.lose(heard)
		})
		f.Envelopes[i] = envelope.Proto()
	}
	e.Machine.Receive(from, wire.Marshal(f))
}

func (tb *table) hand(from, to int, frame []byte) {
	tb.Node(to).Receive(from, frame)
	tb.Node(to).Apply()
}

// flush lets the frames that were held go on.
func (tb *table) flush() {
	late := tb.late
	tb.slow, tb.late = nil, nil
	for _, deliver := range late {
		deliver()
	}
	tb.run()
}

func (tb *table) run() {
	tb.t.Helper()
	for range 20_000 {
		if !tb.Advance() {
			return
		}
	}
	tb.t.Fatal("the table never comes to rest")
}

// give hands some seats an envelope, over the connection of one seat.
func (tb *table) give(by int, to game.Seats, e *tablev1.Envelope) {
	for seat := range to.All() {
		tb.hand(by, seat, wire.Marshal(&tablev1.Frame{Envelopes: []*tablev1.Envelope{e}}))
	}
}

// sign signs a public body behind a node's back.
func (tb *table) sign(from int, b *wire.Body) *tablev1.Envelope {
	return tb.signFor(from, wire.Everyone, b)
}

func (tb *table) signFor(from, to int, b *wire.Body) *tablev1.Envelope {
	return tb.wire.Seal(memnet.Identity(tb.Seed, from), from, to, b).Proto()
}

// last is the latest message of a kind that a seat has sent.
func (tb *table) last(kind wire.Kind, from int) message {
	tb.t.Helper()
	var latest message
	for _, m := range tb.heard {
		if m.Kind == kind && m.from == from && (latest.Body == nil || m.Epoch > latest.Epoch || m.Epoch == latest.Epoch && m.Action >= latest.Action) {
			latest = m
		}
	}
	if latest.Body == nil {
		tb.t.Fatalf("seat %d has sent no %s", from, wire.Name(kind))
	}
	return latest
}

func (tb *table) view(seat int) *game.View { return tb.Node(seat).View() }

// try has a seat propose moves, and reports whether they were accepted by the time the table rests.
func (tb *table) try(seat int, moves ...game.Move) bool {
	tb.t.Helper()
	tb.run()
	n := tb.Node(seat)
	before := len(n.Outcomes)
	if n.Proposing() || n.Do(n.View(), game.NewAction("", moves...)) != nil {
		return false
	}
	n.Apply()
	tb.run()
	return len(n.Outcomes) > before && n.Outcomes[before].Err == nil
}

func (tb *table) do(seat int, moves ...game.Move) {
	tb.t.Helper()
	if !tb.try(seat, moves...) {
		v := tb.view(seat)
		tb.t.Fatalf("seat %d cannot play: it waits for %v (%s), with %+v, after %+v", seat, v.Waiting, v.Halted, v.Result, tb.Node(seat).Outcomes)
	}
}

// draw is the moves that deal off the stock, as a seat sees it.
func (tb *table) draw(seat int, to game.Zone, n int, seenBy game.Seats) []game.Move {
	return must(tb.view(seat).Deal(stock, to, n, seenBy))
}

func (tb *table) shuffle(seat int) { tb.do(seat, game.Shuffle(tb.Terms.Decks[0].Name, stock)) }

// deal shuffles, and gives each seat of the roster a card.
func (tb *table) deal(by int) {
	tb.t.Helper()
	tb.shuffle(by)
	roster := tb.view(by).Roster.List()
	var moves []game.Move
	for i, id := range must(tb.view(by).Top(stock, len(roster))) {
		moves = append(moves, game.Put(game.Hand(roster[i]), id), game.Reveal(seats(roster[i]), id))
	}
	tb.do(by, moves...)
}

func (tb *table) endHand(seat int) {
	tb.t.Helper()
	var stocks []int
	for _, s := range tb.view(seat).Stocks {
		stocks = append(stocks, s.Number)
	}
	tb.do(seat, game.EndHand(stocks...))
}

// ask has some seats ask to drop others, runs the table, and returns the first refusal.
func (tb *table) ask(by, dropped game.Seats) error {
	tb.t.Helper()
	for seat := range by.All() {
		if err := tb.Node(seat).Drop(dropped); err != nil {
			return err
		}
		tb.Node(seat).Apply()
	}
	tb.run()
	return nil
}

func (tb *table) drop(by, dropped game.Seats) {
	tb.t.Helper()
	if err := tb.ask(by, dropped); err != nil {
		tb.t.Fatal(err)
	}
}

// split lets seats connect only within their side. A seat of no side is alone.
func (tb *table) split(sides ...game.Seats) {
	tb.Apart = func(a, b int) bool {
		return !slices.ContainsFunc(sides, func(side game.Seats) bool { return side.Has(a) && side.Has(b) })
	}
	for _, a := range tb.Nodes() {
		for _, b := range tb.Nodes() {
			if tb.Apart(a.Seat, b.Seat) {
				tb.Cut(a.Seat, b.Seat)
			}
		}
	}
	tb.run()
}

// names is a zone's cards from the bottom, as a seat sees them.
func (tb *table) names(seat int, z game.Zone) (names []string) {
	for _, card := range tb.view(seat).Cards(z) {
		names = append(names, card.Name)
	}
	return names
}

// lastDrop is the entry of the latest drop that a seat has followed, or nil.
func (tb *table) lastDrop(seat int) *game.Entry {
	for _, e := range slices.Backward(tb.Node(seat).Events) {
		if e.Entry != nil && e.Entry.Drop != nil {
			return e.Entry
		}
	}
	return nil
}

func (tb *table) transcript(seat int) []byte { return must(tb.Node(seat).Transcript()) }

// audited is a stranger's verdict on a transcript.
func (tb *table) audited(transcript []byte) *game.Result {
	records := audittest.Split(tb.t, transcript)
	l := must(ledger.New(records.Table, nil))
	for _, data := range records.Envelopes {
		_, _ = l.Receive(must(l.Unmarshal(data))) // a seat's signature fails until it has joined
	}
	l.CheckAll()
	return l.Result()
}

// playOn has some seats turn up the rest of the stock, play another hand and close.
// They must agree, no card may come twice, and only the cheats may be convicted.
func (tb *table) playOn(by, cheats game.Seats) {
	tb.t.Helper()
	first := by.First()
	if left := len(tb.view(first).Cards(stock)); left > 0 {
		tb.do(first, tb.draw(first, board, left, by)...)
		cards := tb.names(first, board)
		for seat := range by.All() {
			cards = append(cards, tb.names(seat, game.Hand(seat))...)
		}
		if slices.Sort(cards); slices.Contains(cards, "") || len(slices.Compact(slices.Clone(cards))) != len(cards) {
			tb.t.Fatalf("the cards on the table are %q", cards)
		}
	}
	tb.endHand(first)
	tb.deal(first)
	tb.do(first, game.CloseTable())
	for seat := range by.All() {
		v := tb.view(seat)
		for _, r := range []*game.Result{v.Result, tb.audited(tb.transcript(seat))} {
			if r == nil || !r.Closed || r.Passed != r.Hands || r.Convicted() != cheats || v.Head != tb.view(first).Head {
				tb.t.Fatalf("seat %d ends on %x, and seat %d on %x with %+v", first, tb.view(first).Head, seat, v.Head, r)
			}
		}
	}
}

func fewCards(n int) func(*memnet.Config) {
	return func(c *memnet.Config) { c.Terms.Decks[0].Cards = c.Terms.Decks[0].Cards[:n] }
}

// mustDrop stops the cheats, and gives the rest every chance to drop them: new connections, restarts and more decisions.
func (tb *table) mustDrop(honest, cheats game.Seats) {
	tb.t.Helper()
	for seat := range cheats.All() {
		if tb.Node(seat).Running() {
			tb.Node(seat).Stop()
		}
	}
	tb.lose, tb.edit = nil, nil
	for range 3 {
		tb.run()
		for seat := range honest.All() {
			_ = tb.ask(seats(seat), cheats&tb.view(seat).Roster)
		}
		if !slices.ContainsFunc(honest.List(), func(seat int) bool { return tb.view(seat).Roster != honest }) && tb.try(honest.First(), game.Say("on we go")) {
			return
		}
		for seat := range honest.All() {
			tb.Node(seat).Stop()
			tb.Node(seat).Start()
		}
	}
	for seat := range honest.All() {
		v := tb.view(seat)
		tb.t.Errorf("seat %d is stuck with roster %v, and waits for %v (%s)", seat, v.Roster, v.Waiting, v.Halted)
	}
}
