package tenhouconv

import "strconv"

// String gives the win's record: decimal numbers with single spaces between.
//
//	RoundWind SeatWind Dealer Tsumo Fu Han Points WinningTile Tiles Melds Yaku DoraIndicators UraIndicators
//
// Each list starts with its length. A meld is "Type Closed Tile Red" and a yaku
// is "ID Han". True is 1 and false is 0.
func (w Win) String() string { return string(w.AppendRecord(make([]byte, 0, 256))) }

// AppendRecord appends what [Win.String] gives to b.
func (w Win) AppendRecord(b []byte) []byte {
	b = appendNumbers(b, int(w.RoundWind), int(w.SeatWind), bit(w.Dealer), bit(w.Tsumo),
		w.Fu, w.Han, w.Points, int(w.WinningTile))
	b = appendTiles(b, w.Tiles)
	b = appendNumbers(b, len(w.Melds))
	for _, m := range w.Melds {
		b = appendNumbers(b, int(m.Type), bit(m.Closed), int(m.Tile), bit(m.Red))
	}
	b = appendNumbers(b, len(w.Yaku))
	for _, y := range w.Yaku {
		b = appendNumbers(b, y.ID, y.Han)
	}
	b = appendTiles(b, w.DoraIndicators)
	b = appendTiles(b, w.UraIndicators)
	return b[:len(b)-1]
}

func appendTiles(b []byte, tiles []Tile) []byte {
	return appendNumbers(appendNumbers(b, len(tiles)), tiles...)
}

func appendNumbers[N ~int](b []byte, numbers ...N) []byte {
	for _, n := range numbers {
		switch n := int(n); {
		case n >= 0 && n < 10:
			b = append(b, '0'+byte(n), ' ')
		case n >= 10 && n < 100:
			b = append(b, '0'+byte(n/10), '0'+byte(n%10), ' ')
		default:
			b = append(strconv.AppendInt(b, int64(n), 10), ' ')
		}
	}
	return b
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
