package tenhouconv

import "fmt"

// Meld is a called set or a closed kan. A pulled north is not one.
type Meld struct {
	Type   MeldType `json:"type"`
	Closed bool     `json:"closed"`
	Tile   Tile     `json:"tile"` // the lowest, never as a red code
	Red    bool     `json:"red"`  // it holds a red five
}

// MeldType is a meld's shape, numbered as in a record.
type MeldType int

// The shapes of melds.
const (
	Chi MeldType = iota
	Pon
	Kan
)

func (m MeldType) String() string {
	if m < Chi || m > Kan {
		return fmt.Sprintf("MeldType(%d)", int(m))
	}
	return [...]string{"chi", "pon", "kan"}[m]
}

// MarshalText makes the type appear in JSON by name.
func (m MeldType) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// call is what a meld code says. The first flag that is set decides, because
// the later ones are data to it.
type call uint8

const (
	callChi call = iota
	callPon
	callAddedKan
	callNorth
	callKan

	lastMeldCode = 0xffff
)

func callOf(code int) call {
	for c := callChi; c < callKan; c++ {
		if code&(4<<c) != 0 {
			return c
		}
	}
	return callKan
}

// meld decodes any call but a pulled north, and reports whether it can exist.
func (g *game) meld(code int) (m Meld, ok bool) {
	var kind int
	switch callOf(code) {
	case callChi:
		run := code >> 10 / 3
		kind = run/7*9 + run%7
		for i := range 3 {
			m.Red = m.Red || g.isRed((kind+i)*4+code>>(3+2*i)&3)
		}
		m.Type, m.Tile = Chi, tileOfKind(kind)
		return m, run < 3*7
	case callPon:
		kind = code >> 9 / 3
		leftOut := code >> 5 & 3
		m = Meld{Type: Pon, Red: g.isRed(kind*4) && leftOut != 0}
	case callAddedKan:
		kind = code >> 9 / 3
		m = Meld{Type: Kan, Red: g.isRed(kind * 4)}
	default:
		kind = code >> 8 / 4
		m = Meld{Type: Kan, Closed: code&3 == 0, Red: g.isRed(kind * 4)}
	}
	m.Tile = tileOfKind(kind)
	return m, kind <= lastKind
}

func (r *reader) readMelds() []Meld {
	const fourMeldsAndFourNorths = 8
	codes := r.tag.list(&r.numbers, attrM, 0, fourMeldsAndFourNorths, lastMeldCode)
	melds := make([]Meld, 0, len(codes))
	for _, code := range codes {
		ok := code>>8/4 == northKind
		if callOf(code) != callNorth {
			var m Meld
			m, ok = r.game.meld(code)
			melds = append(melds, m)
		} else if ok && r.game.players != 3 {
			r.tag.failf("m has a pulled north, %d, but the game has four players", code)
		}
		if !ok {
			r.tag.failf("m has %d, which is no meld", code)
		}
	}
	return melds
}
