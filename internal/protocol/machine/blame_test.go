package machine_test

import (
	"strings"
	"testing"

	"github.com/croupier/croupier/internal/protocol/deal/commitopen"
	"github.com/croupier/croupier/internal/protocol/machine"
	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// A rogue keyring may change each body, and signs only those that it returns true for.
type rogue struct {
	machine.Keyring
	edit func(*wire.Body) bool
}

func (r rogue) Seal(t *wire.Charter, to int, bodies []*wire.Body) *wire.Envelope {
	var kept []*wire.Body
	for _, body := range bodies {
		if r.edit(body) {
			kept = append(kept, body)
		}
	}
	return r.Keyring.Seal(t, to, kept)
}

func rogues(edits map[int]func(*wire.Body) bool) machine.Opener {
	return func(c machine.Config, saved *stored.Recovered) (machine.Machine, error) {
		if edit := edits[c.Me]; edit != nil {
			c.Keys = rogue{c.Keys, edit}
		}
		return machine.Open(c, saved)
	}
}

func withRogues(seats int, edits map[int]func(*wire.Body) bool) *memnet.Net {
	net := memnet.New(memnet.Config{Seats: seats, Terms: game.Terms{Method: game.Oblivious}, Open: rogues(edits)})
	must(net.Do(1, game.Shuffle("standard", stock)))
	return net
}

// afterAnAudit is a table of three, and seat 2's commitment to a stock that has passed.
func afterAnAudit() (*memnet.Net, *wire.Message) {
	net := withRogues(3, nil)
	commitment := must(net.Node(3).Audited()).Held(wire.Place{Kind: commitopen.Commitment, From: 2})
	must(net.Do(1, game.Retire(0)))
	return net, commitment
}

// slip has one seat sign a public body and give it to one other.
func slip(net *memnet.Net, from, to int, body *wire.Body) {
	e := must(net.Node(from).Audited()).Seal(net.Node(from).Identity, from, wire.Everyone, body)
	net.Node(to).Receive(from, e.AppendToFrame(nil))
	net.Node(to).Apply()
}

func accusingSeat2(evidence ...*tablev1.Envelope) *wire.Body {
	return &wire.Body{Kind: wire.Accusation, Subject: 2, Attached: evidence}
}

// agree runs the table out, and checks what the honest seats and their transcripts say.
func agree(t *testing.T, net *memnet.Net, want game.Verdict, honest ...int) {
	t.Helper()
	net.Finish()
	for _, seat := range honest {
		for _, r := range []*game.Result{net.Node(seat).View().Result, must(net.Node(seat).Audited()).Result()} {
			if r == nil || r.Verdict != want || r.Convicted()&game.SeatsOf(honest...) != 0 {
				t.Errorf("want %s, and seat %d has %+v", want, seat, r)
			}
		}
	}
}

func TestABadAnswerConvictsThoughEarlierSeatsNeverOpen(t *testing.T) {
	neverOpens := func(b *wire.Body) bool { return b.Kind != wire.Seed }
	net := withRogues(5, map[int]func(*wire.Body) bool{1: neverOpens, 3: neverOpens, 4: func(b *wire.Body) bool {
		if b.Kind == commitopen.Answer {
			clear(b.Payload[32:])
		}
		return neverOpens(b)
	}})
	_, _ = net.Do(2, game.Reveal(game.SeatsOf(2), top))
	net.Finish()
	for _, honest := range []int{2, 5} {
		if r := must(net.Node(honest).Audited()).Result(); r.Convicted() != game.SeatsOf(4) {
			t.Errorf("the transcript of seat %d gives %+v", honest, r)
		}
	}
}

func TestAStallerCannotPassTheBlameOnAndIsNamedThoughItOpens(t *testing.T) {
	for blamed := 1; blamed <= 5; blamed++ {
		net := withRogues(5, map[int]func(*wire.Body) bool{1: func(b *wire.Body) bool { return b.Kind != commitopen.Chain }})
		_, _ = net.Do(2, game.Reveal(game.AllSeats(5), top))
		waiter := net.Node(2)
		waiter.Receive(1, wire.Marshal(&tablev1.Frame{Status: &tablev1.Status{Waiting: uint32(game.SeatsOf(blamed))}}))
		if waiting := waiter.View().Waiting; !waiting.Has(1) {
			t.Errorf("seat 1 stalls and blames seat %d, and seat 2 waits for %v", blamed, waiting)
		}
		must(0, waiter.Abort("enough"))
		waiter.Apply()
		net.Finish()
		if r := must(net.Node(4).Audited()).Result(); r.Verdict != game.Incomplete || !strings.Contains(r.Aborts[0].Reason, "seat1") {
			t.Errorf("the transcript gives %+v", r)
		}
	}
}

func TestAnOpeningOrAVerdictForNoAuditStopsTheTable(t *testing.T) {
	for kind, want := range map[wire.Kind]game.Verdict{wire.Opening: game.Cheated, wire.Verdict: game.Incomplete} {
		var stray *wire.Body
		net := withRogues(2, map[int]func(*wire.Body) bool{2: func(b *wire.Body) bool {
			if b.Kind == kind {
				stray = b
			}
			return true
		}})
		must(net.Do(1, game.Retire(0)))
		stray.Action = uint64(must(net.Do(1, game.Say("hello"))).Index)
		slip(net, 2, 1, stray)
		agree(t, net, want, 1)
	}
}

func TestAnAccusationStopsTheTableEvenIfItCannotBeJudged(t *testing.T) {
	net, old := afterAnAudit()
	slip(net, 3, 1, accusingSeat2(old.Alone()))
	agree(t, net, game.Incomplete, 1, 2)
}

func TestAFalseAccusationConvictsThoughAnotherHoldsItsPlace(t *testing.T) {
	net, old := afterAnAudit()
	slip(net, 3, 1, accusingSeat2(old.Alone()))
	slip(net, 3, 2, accusingSeat2())
	agree(t, net, game.Cheated, 1, 2)
}

func TestTheAccusedFindsNoMoreThanItsTranscriptShows(t *testing.T) {
	for opens, want := range map[bool]game.Verdict{true: game.Cheated, false: game.Incomplete} {
		net := withRogues(3, map[int]func(*wire.Body) bool{1: func(b *wire.Body) bool { return opens || b.Kind != wire.Seed }})
		e := must(net.Do(1, game.Reveal(game.SeatsOf(2), top)))
		must(0, net.Node(3).Abort(""))
		net.Node(3).Apply()
		query := must(net.Node(3).Audited()).Held(wire.Place{Kind: commitopen.Query, Action: e.Index, From: 2, To: 3})
		if query == nil {
			t.Fatal("the transcript lacks the query")
		}
		slip(net, 1, 2, accusingSeat2(query.Alone()))
		agree(t, net, want, 2, 3)
	}
}

func TestALateMessageIsJudgedAfterARestartToo(t *testing.T) {
	net, _ := afterAnAudit()
	if restart(t, net, net.Node(1)).Checkpoint == nil {
		t.Fatal("there was no checkpoint")
	}
	log := must(net.Node(3).Audited()).Round(1).Log
	slip(net, 3, 1, &wire.Body{Kind: commitopen.Flip, Action: 1, Log: log[:], Payload: []byte("x")})
	agree(t, net, game.Cheated, 1, 2)
}

// chatty plans a step that waits for nobody, again and again.
type chatty struct{ medley }

func (chatty) Plan(*game.View) *game.Step {
	return &game.Step{Name: "go", Moves: []game.Move{game.Say("go")}}
}

func TestASeatThatKeepsRefusingAStepIsNamed(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes thousands of actions")
	}
	net := memnet.New(memnet.Config{Seats: 2, Rules: chatty{}, Open: rogues(map[int]func(*wire.Body) bool{
		2: func(b *wire.Body) bool { b.Yes = false; return true },
	})})
	net.Finish()
	if r := net.Node(1).View().Result; r == nil || !strings.Contains(r.Aborts[0].Reason, "refused by seat2") {
		t.Errorf("seat 2 refuses every step, and the result is %+v", r)
	}
}

func TestAForgedProposalIsNotShownInItsVictimsName(t *testing.T) {
	net := memnet.New(memnet.Config{Seats: 3})
	net.Run()
	head := net.Node(1).View().Head
	forged := &tablev1.Request{Head: head[:], Action: wire.EncodeAction(game.NewAction("", game.Say("I fold")))}
	net.Node(1).Receive(2, wire.Marshal(&tablev1.Frame{Request: forged}))
	net.Node(1).Apply()
	net.Run()
	if e := net.Node(3).Events[0].Entry; e.Against != game.SeatsOf(2) || !e.Disowned || e.Action.Proposer != 0 || len(e.Action.Moves) > 0 {
		t.Errorf("seat 3 is shown %+v", e)
	}
}
