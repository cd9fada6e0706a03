package auditcmd_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/croupier/croupier/internal/audit/audittest"
	"github.com/croupier/croupier/internal/games/poker"
	"github.com/croupier/croupier/internal/games/riichi"
	"github.com/croupier/croupier/internal/store/seatdir"
	"github.com/croupier/croupier/internal/tools/phh"
	"github.com/croupier/croupier/peer/game"
)

// A player has a folder with one seat's table in it, and that seat's transcript.
type player struct {
	t               *testing.T
	dir, transcript string
}

func playerOf(t *testing.T, table *audittest.RecordedTable, seat int) player {
	p := player{t, t.TempDir(), filepath.Join(t.TempDir(), "table.transcript")}
	dir, n := filepath.Join(p.dir, "tables", "0001"), table.Node(seat)
	err := errors.Join(
		os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, "state.toml"), []byte("version = 1\n"), 0o600),
		os.WriteFile(p.transcript, table.Export(seat), 0o600), seatdir.Store(dir, n.Secrets), os.WriteFile(seatdir.Journal(dir), n.Disk.Bytes(), 0o600),
	)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func (p player) audit(status int, args ...string) string {
	p.t.Helper()
	var out, errs bytes.Buffer
	if got := execute(p.dir, nil, &out, &errs, slices.Concat([]string{"audit"}, args, []string{p.transcript})...); got != status {
		p.t.Fatalf("%v exits with %d: %s", args, got, &errs)
	}
	return out.String()
}

// replacesOnlyItsOwn also checks that a file holds what standard output would.
func (p player) replacesOnlyItsOwn(flag, want, foreign string) {
	path := filepath.Join(p.t.TempDir(), "out")
	holds := func(want string) {
		p.t.Helper()
		if got, _ := os.ReadFile(path); string(got) != want {
			p.t.Errorf("%s: the file holds %q", flag, got)
		}
	}
	p.audit(0, flag, path, "--mine")
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		p.t.Errorf("%s: the file has the mode %v", flag, info.Mode())
	}
	p.audit(0, flag, path)
	holds(want)
	if err := os.WriteFile(path, []byte(foreign), 0o600); err != nil {
		p.t.Fatal(err)
	}
	p.audit(2, flag, path)
	holds(foreign)
}

func TestPokerHandsWithAndWithoutYourOwnCards(t *testing.T) {
	table := audittest.Refereed(t, poker.Holdem, 3, 4, nil)
	p := playerOf(t, table, 2)
	public, own := p.audit(0, "--phh", "-"), p.audit(0, "--phh", "-", "--mine")
	if p.audit(0, "--phh") != public {
		t.Error("with one file after --phh, that is not taken for the transcript")
	}
	p.replacesOnlyItsOwn("--phh", public, "variant = 'NT'\n")

	// The names of the cards that seat 2 saw and seat 1 never did.
	var hidden []string
	seenBy1 := seen(table, 1)
	for id, name := range seen(table, 2) {
		if seenBy1[id] == "" {
			hidden = append(hidden, name)
		}
	}
	if gained := strings.Count(public, "??") - strings.Count(own, "??"); len(hidden) == 0 || gained != len(hidden) {
		t.Errorf("--mine names %d more cards, of %v", gained, hidden)
	}
	story := p.audit(0, "--hand", "all", "--mine")
	for _, name := range hidden {
		if !regexp.MustCompile(name + `( \S+)? to seat2`).MatchString(story) {
			t.Errorf("--mine does not tell of %s:\n%s", name, story)
		}
	}
	for text, hands := range map[string]int{public: 4, own: 4, p.audit(0, "--phh", "-", "--hand", "3-"): 2} {
		verdicts, err := phh.Check([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if all := slices.Collect(verdicts); len(all) != hands || all[hands-1].Status != phh.OK {
			t.Errorf("the file checks as %v:\n%s", all, text)
		}
	}

	var plain, beside bytes.Buffer
	execute(p.dir, nil, &plain, t.Output(), "audit", "--html", "-", p.transcript)
	execute(p.dir, nil, &beside, t.Output(), "audit", "--html", "-", "--mine", "--phh", filepath.Join(p.dir, "out"), p.transcript)
	if plain.Len() == 0 || !bytes.Equal(plain.Bytes(), beside.Bytes()) {
		t.Error("--mine changes the page")
	}
	p.audit(2, "--mine")
	p.audit(2, "--mjai", "-")
	p.dir = t.TempDir()
	p.audit(2, "--phh", "-", "--mine")

	var got struct {
		Seats   []struct{ Score int }
		Results []struct{ Result []string }
	}
	v := table.View()
	if err := json.Unmarshal([]byte(p.audit(0, "--json")), &got); err != nil || got.Seats[1].Score != v.Result.Scores[1] || !slices.Equal(got.Results[3].Result, v.Results[3].Lines) {
		t.Errorf("the JSON has %+v (error: %v)", got, err)
	}
	if text := p.audit(0); !strings.Contains(text, "\nHand 4, passed. "+v.Results[3].Lines[0]) {
		t.Errorf("the results are not listed:\n%s", text)
	}
}

func seen(table *audittest.RecordedTable, seat int) map[game.CardID]string {
	names := map[game.CardID]string{}
	for _, e := range table.Node(seat).Events {
		if e.Entry == nil {
			continue
		}
		for _, c := range e.Entry.Cards {
			if c.Name != "" {
				names[c.ID] = c.Name
			}
		}
	}
	return names
}

func TestRiichiWithAndWithoutYourOwnTiles(t *testing.T) {
	p := playerOf(t, audittest.Refereed(t, riichi.Rulebook, 4, 1, game.Options{"window": "0"}), 2)
	public, own := p.audit(0, "--mjai", "-"), p.audit(0, "--mjai", "-", "--mine")
	p.replacesOnlyItsOwn("--mjai", public, `{"type":"start_game","names":["a","b","c","d"]}`+"\n")
	hiddenAtStart := func(text string) (counts []int) {
		for line := range strings.Lines(text) {
			var e struct{ Tehais [][]string }
			if err := json.Unmarshal([]byte(line), &e); err != nil {
				t.Fatal(line, err)
			}
			for _, tiles := range e.Tehais {
				counts = append(counts, strings.Count(strings.Join(tiles, ""), "?"))
			}
		}
		return counts
	}
	want := hiddenAtStart(public)
	if len(want) != 4 || want[1] == 0 || !strings.HasSuffix(public, `{"type":"end_game"}`+"\n") {
		t.Fatalf("the events are:\n%s", public)
	}
	if want[1] = 0; !slices.Equal(hiddenAtStart(own), want) {
		t.Errorf("with --mine the hands hide %v tiles, want %v", hiddenAtStart(own), want)
	}
}
