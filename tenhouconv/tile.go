package tenhouconv

import (
	"fmt"
	"strconv"
)

// Tile is a tile's code in a record: 1-9 man, 11-19 pin, 21-29 sou, 31-34 the
// winds from east to north, 35-37 the white, green and red dragons, and 0, 10
// and 20 the red fives.
type Tile int

const east Tile = 31

// A log names tiles by id. The four copies of kind k are ids 4k to 4k+3.
const (
	lastTileID = 135
	lastKind   = 33
	northKind  = 30
)

var honours = [...]string{"east", "south", "west", "north", "white", "green", "red"}

// String gives a name such as "3p", "red 5m", "east" or "green dragon".
func (t Tile) String() string {
	switch {
	case t < 0 || t == 30 || t > 37:
		return fmt.Sprintf("Tile(%d)", int(t))
	case t > 34:
		return honours[t-east] + " dragon"
	case t >= east:
		return honours[t-east]
	case t%10 == 0:
		return "red " + (t + 5).String()
	}
	return strconv.Itoa(int(t%10)) + string("mps"[t/10])
}

func tileOfKind(kind int) Tile { return Tile(kind/9*10 + kind%9 + 1) }

func (g *game) isRed(id int) bool { return g.redFives && (id == 16 || id == 52 || id == 88) }

func (g *game) tile(id int) Tile {
	if g.isRed(id) {
		return tileOfKind(id/4) - 5
	}
	return tileOfKind(id / 4)
}

// tiles converts ids into a slice that it cuts from the front of room.
func (g *game) tiles(ids []int, room *[]Tile) []Tile {
	tiles := (*room)[:len(ids):len(ids)]
	*room = (*room)[len(ids):]
	for i, id := range ids {
		tiles[i] = g.tile(id)
	}
	return tiles
}
