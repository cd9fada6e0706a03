package console

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/croupier/croupier/internal/app/console/command"
	"github.com/croupier/croupier/internal/app/control/controltest"
	"github.com/croupier/croupier/peer/game"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

func pipe(t *testing.T, text string) (in, typing *os.File) {
	in, typing, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { typing.Close(); in.Close() })
	if _, err := typing.WriteString(text); err != nil {
		t.Fatal(err)
	}
	return in, typing
}

// play runs a script at each seat, and returns what each printed and left unread.
func play(t *testing.T, opts controltest.Options, scripts ...string) (printed, unread []string) {
	opts.Players = len(scripts)
	printed, unread = make([]string, len(scripts)), make([]string, len(scripts))
	var players sync.WaitGroup
	for i, seat := range controltest.Table(t, opts) {
		in, typing := pipe(t, scripts[i])
		typing.Close()
		players.Go(func() {
			var out strings.Builder
			ctx := controltest.Context(t)
			if err := Run(ctx, seat.Conn, in, &out, Options{Errors: &out}); err != nil {
				t.Errorf("seat %d: %v after:\n%s", i+1, err, out.String())
			}
			rest, _ := io.ReadAll(Input(ctx, in))
			printed[i], unread[i] = out.String(), string(rest)
		})
	}
	players.Wait()
	return printed, unread
}

// inOrder requires lines that match the patterns, one after another.
func inOrder(t *testing.T, printed string, patterns ...string) {
	t.Helper()
	lines := strings.Split(printed, "\n")
	for _, pattern := range patterns {
		i := slices.IndexFunc(lines, regexp.MustCompile("^"+strings.ReplaceAll(pattern, "CARD", `\w+[♣♦♥♠]`)).MatchString)
		if i < 0 {
			t.Errorf("no line %q in its place in:\n%s", pattern, printed)
			return
		}
		lines = lines[i+1:]
	}
}

func TestScriptsPlayAHand(t *testing.T) {
	printed, unread := play(t, controltest.Options{Game: controltest.DealOnly, Hands: 1},
		"\ufeff# ann\r\nNEXT\r\n\r\nhand\r\nsay raise 20, \x1b[2J\r\nflod\r\nn\r\nn\r\nn\r\nn\r\nn\r\nsay for the next table\r\n",
		"next\nnext\nnext\nnext\nnext",
		"next\nfold\n")
	inOrder(t, printed[0], "Hand 1", "deal: 2 cards each to bob and cy; CARD CARD to ann", `@1 +@2`, `line 6: there is no command "flod"`,
		"flop: 1 card to the burn; CARD CARD CARD to the board, face up", "showdown: ", "Verdict: clean")
	inOrder(t, printed[1], `ann says "raise 20, \\x1b\[2J"`, "flop: ", "Verdict: clean")
	inOrder(t, printed[2], `cy \(fold\): CARD CARD from hand to the muck`, "river: ", "Verdict: clean")
	if strings.Contains(strings.Join(printed, ""), "\x1b") {
		t.Error("an escape reached the output")
	}
	if want := "n\r\nsay for the next table\r\n"; unread[0] != want {
		t.Errorf("left %q for the next table, want %q", unread[0], want)
	}
}

func TestScriptsAskAndAnswer(t *testing.T) {
	printed, _ := play(t, controltest.Options{Game: "free"},
		"deal 2 to b me\npeek\npass @1 to zed\npass @1 to BOB\nstatus\nabort had enough\n",
		"yes\nno\ny\n")
	inOrder(t, printed[0], `ann \(deal\): CARD CARD to ann; 2 cards to bob`, "line 2: .*refused", `line 3: "zed" is not one of the players \(ann, bob\)`,
		`ann \(pass\): CARD from hand to bob`, `  stock +\[48 cards\]`, `  2 bob +\[2 cards\] CARD`, "Verdict: incomplete", `ann aborted the table: "had enough"`)
}

func TestATypedNAnswersAQuestion(t *testing.T) {
	seats, ctx := controltest.Table(t, controltest.Options{Game: controltest.DealOnly, Players: 3}), controltest.Context(t)
	refusal := make(chan error)
	go func() {
		_, err := command.Run(ctx, seats[0], command.Parse("peek"))
		refusal <- err
	}()
	seats[1].Await(t, func(s *controlv1.Status) bool { return s.GetQuestion() != nil })
	typed := command.Parse("N")
	typed.Shown = func(*controlv1.Question) bool { return true }
	if _, err := command.Run(ctx, seats[1], typed); err != nil {
		t.Error(err)
	}
	// cy's player said nothing, and is not blamed.
	if err := <-refusal; command.Message(err) != "refused by at least one of bob, cy" {
		t.Errorf("the peek: %v", err)
	}
}

func TestPausingLosesNoInput(t *testing.T) {
	ann := controltest.Table(t, controltest.Options{Game: controltest.DealOnly, Players: 2})[0]
	in, typing := pipe(t, "")
	shown, out := io.Pipe()
	ctx, pause := context.WithCancel(controltest.Context(t))
	defer pause()
	go func() {
		for lines := bufio.NewScanner(shown); lines.Scan(); {
			if lines.Text() == "Waiting for you and bob to say next (deal)." {
				pause()
			}
		}
	}()
	defer out.Close()
	if err := Run(ctx, ann.Conn, in, out, Options{}); !errors.Is(err, ErrPaused) || !errors.Is(ctx.Err(), context.Canceled) {
		t.Fatal(err, ctx.Err())
	}
	if _, err := typing.WriteString("help\npause\n"); err != nil {
		t.Fatal(err)
	}
	var second strings.Builder
	if err := Run(controltest.Context(t), ann.Conn, in, &second, Options{}); !errors.Is(err, ErrPaused) {
		t.Fatal(err)
	}
	inOrder(t, second.String(), "Moves of holdem", "  fold")
}

func TestColourSparesOnlyOurOwnEscapes(t *testing.T) {
	got := (&Screen{colour: true}).paint(strong, "10♥ A♠ \x1b[5m")
	if want := "\x1b[0;1m\x1b[31m10♥\x1b[0;1m A♠ \\x1b[5m\x1b[0m"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCompletion(t *testing.T) {
	var c console
	held := []*controlv1.Card{{Name: "10♥"}, {Name: "10♠"}, {Name: "A♠"}}
	c.latest.Store(&controlv1.Status{
		Game: &controlv1.Game{Moves: []string{"play"}}, Seats: []*controlv1.Seat{{Name: "ann"}, {Name: "Bob"}},
		Held: held, Offers: []*controlv1.Offer{{Name: "play", Choices: held}},
	})
	for typed, want := range map[string]string{
		"ne": "next ", "pl": "play", "play a": "play A♠ ", "play 1": "play 10", "play 10h": "play 10♥ ",
		"show as to b": "show as to Bob ", "deal 2 bl": "deal 2 blind ", "zz": "zz", "say hel": "say hel",
	} {
		if got, pos, _ := c.complete(typed, len(typed)); got != want || pos != len(want) {
			t.Errorf("%q: got %q at %d, want %q", typed, got, pos, want)
		}
	}
}

func TestWrappedTextIsIndented(t *testing.T) {
	for line, want := range map[string]string{
		"A♠ K♠ Q♠ J♠ 10♠":       "A♠ K♠ Q♠ J♠|    10♠",
		"cy: hi      ann: fold": "cy: hi     |    ann:|    fold",
		"abcdefghijklmnopqrstu": "abcdefghijkl|    mnopqrst|    u",
	} {
		if got := strings.Join(wrap(line, 12), "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASwappedProposalTakesNoHastyAnswer(t *testing.T) {
	var a asked
	burn, peek, flip, now := &controlv1.Question{Index: 1}, &controlv1.Question{Index: 2}, &controlv1.Question{Index: 3}, time.Now()
	a.show(burn, now)
	if a.answer(peek, now) {
		t.Error("answered a question that was never shown")
	}
	a.show(peek, now)
	if a.answer(peek, now.Add(time.Second)) || !a.answer(peek, now.Add(readingTime)) {
		t.Error("want an answer only after time to read")
	}
	if a.show(flip, now); !a.answer(flip, now) {
		t.Error("a question after an answered one had to wait")
	}
}

func TestScriptsPlayARefereedHand(t *testing.T) {
	printed, _ := play(t, controltest.Options{Game: "holdem", Hands: 1, Set: game.Options{"stack": "300"}},
		"check\nraise 999\nraise to 60\nnext\n",
		"fold\nnext\n")
	inOrder(t, printed[0], "line 1: illegal move", "line 2: illegal move", "ann raises to 60", "bob folds", "ann wins", "Scores: ann", "Hand +ann +bob", " +1 ", "Verdict: clean", "Final scores: ann")
}

func TestAShuffledHandIsSeenAgainAndOpenedOnlyByConsent(t *testing.T) {
	printed, _ := play(t, controltest.Options{Game: "free"},
		"deal 3\nshow @1\nshuffle hand\nhand\nreshuffle hand only @1\ncount coins plus 2 for bob\nstatus\nend\nopen\nopen\nclose\n",
		"yes\nyes\nyes\nyes\nyes\nyes\nno\nyes\n")
	inOrder(t, printed[0], `ann \(shuffle\): shuffle ann's hand, for ann to see`, `CARD +CARD +CARD$`, ` +coins 2`, "line 9: refused", `ann \(open\): open hand 1`, "Verdict: clean")
	inOrder(t, printed[1], `ann \(show\): CARD in`, `ann \(look\): 3 cards in ann's hand, shown to ann`, `ann \(reshuffle\): 1 card from hand to the stock; shuffle the stock`, "Verdict: clean")
}
