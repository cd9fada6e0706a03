package tenhouconv_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/croupier/croupier/tenhouconv"
)

func FuzzLog(f *testing.F) {
	f.Add(game)
	f.Add(compress(game))
	f.Add("<!-- x -->" + edit(start, `hai3="3"`, `hai3=''`) + "\n" + edit(win, "13447", "6762,30752", "yaku", "yakuman"))
	f.Add(madeUp(f, "a-3p")[:900])
	f.Add(madeUp(f, "b-4p")[:1200])
	f.Fuzz(func(t *testing.T, log string) {
		checkError := func(err error) {
			if _, placed := errors.AsType[*tenhouconv.Error](err); err != nil && !placed && !errors.Is(err, tenhouconv.ErrNotLog) {
				t.Fatalf("an error with no place: %v", err)
			}
		}
		for w, err := range tenhouconv.Wins(strings.NewReader(log)) {
			if checkError(err); err != nil {
				break
			}
			if len(w.Tiles)+3*len(w.Melds) != 14 || w.SeatWind < 31 || int(w.SeatWind) > 30+w.Players ||
				strings.Trim(w.String(), "0123456789 ") != "" {
				t.Fatalf("an impossible win: %v", w)
			}
			tiles := append(append(w.Tiles, w.DoraIndicators...), w.RoundWind)
			for _, m := range w.Melds {
				tiles = append(tiles, m.Tile)
			}
			for _, tile := range tiles {
				if strings.HasPrefix(tile.String(), "Tile(") {
					t.Fatalf("no such tile: %v", w)
				}
			}
		}
		checks, err := checkWalls(log)
		checkError(err)
		for _, c := range checks {
			if (c.Verdict == tenhouconv.Match) != (c.Hands > 0 && c.HandsMatched == c.Hands) || c.HandsMatched < 0 {
				t.Fatalf("the verdict does not fit the counts: %#v", c)
			}
		}
	})
}
