package tenhouconv

import (
	"io"
	"iter"
	"slices"
)

// Win is one winning hand. Its lists keep the log's order.
type Win struct {
	Game    int   `json:"game"` // within the input, from 1
	Hand    int   `json:"hand"` // within the game, from 1
	Round   Round `json:"round"`
	Honba   int   `json:"honba"`
	Players int   `json:"players"`
	Winner  int   `json:"winner"` // a player's number, from 0
	From    int   `json:"from"`   // who dealt in, or the winner after a self-draw

	RoundWind      Tile   `json:"round_wind"`
	SeatWind       Tile   `json:"seat_wind"`
	Dealer         bool   `json:"dealer"`
	Tsumo          bool   `json:"tsumo"`
	Yakuman        bool   `json:"yakuman"` // then Fu and Han are 0; not set by 13 han
	Fu             int    `json:"fu"`
	Han            int    `json:"han"`
	Points         int    `json:"points"` // without honba and riichi sticks
	WinningTile    Tile   `json:"winning_tile"`
	Tiles          []Tile `json:"tiles"` // concealed, with the winning tile
	Melds          []Meld `json:"melds"`
	Yaku           []Yaku `json:"yaku"`
	DoraIndicators []Tile `json:"dora_indicators"`
	UraIndicators  []Tile `json:"ura_indicators"`
}

const (
	winningHandSize = 14
	maxIndicators   = 5
)

// Wins yields the wins in log, in order. If the input is bad, the wins before
// the fault are followed by one error: an [*Error], or one that wraps
// [ErrNotLog]. A log that stops between two tags is not bad.
func Wins(log io.Reader, options ...Option) iter.Seq2[Win, error] {
	return func(yield func(Win, error) bool) {
		r := openReader(log, classDraw|classDiscard, options)
		defer r.close()
		for r.next() {
			if r.tag.kind != tagAgari {
				continue
			}
			if w := r.readWin(); r.tag.err == nil && !yield(w, nil) {
				return
			}
		}
		if r.err != nil {
			yield(Win{}, r.err)
		}
	}
}

func (r *reader) readWin() Win {
	t, g, h, buf := &r.tag, &r.game, &r.hand, &r.numbers
	w := Win{
		Game: g.number, Hand: h.number, Round: h.round, Honba: h.honba, Players: g.players,
		Winner:    t.number(buf, attrWho, g.players-1),
		From:      t.number(buf, attrFromWho, g.players-1),
		RoundWind: east + Tile(h.round/4),
	}
	w.SeatWind = east + Tile((w.Winner-h.dealer+g.players)%g.players)
	w.Dealer, w.Tsumo = w.Winner == h.dealer, w.Winner == w.From

	w.Yaku, w.Yakuman = r.readYaku()
	score := t.list(buf, attrTen, 2, len(buf), maxNumber)
	w.Points = score[1]
	if !w.Yakuman {
		w.Fu = score[0]
		for _, y := range w.Yaku {
			w.Han += y.Han
		}
	}

	winning := t.number(buf, attrMachi, lastTileID)
	concealed := t.list(buf, attrHai, 2, winningHandSize, lastTileID)
	if !slices.Contains(concealed, winning) {
		t.failf("the winning tile, machi=%d, is not in hai", winning)
	}
	room := make([]Tile, len(concealed)+2*maxIndicators)
	w.WinningTile, w.Tiles = g.tile(winning), g.tiles(concealed, &room)
	w.Melds = r.readMelds()
	if len(w.Tiles)+3*len(w.Melds) != winningHandSize {
		t.failf("%d tiles and %d melds do not make a hand", len(w.Tiles), len(w.Melds))
	}
	w.DoraIndicators = g.tiles(r.readDora(), &room)
	w.UraIndicators = g.tiles(r.readUra(), &room)
	return w
}

func (r *reader) readDora() []int {
	return r.tag.list(&r.numbers, attrDoraHai, 1, maxIndicators, lastTileID)
}

func (r *reader) readUra() []int {
	return r.tag.list(&r.numbers, attrDoraHaiUra, 0, maxIndicators, lastTileID)
}
