package tenhouconv

const (
	dealtTiles   = 13
	deadWallSize = 14
	noTile       = -1 // what a wall gives when it has run out
)

// wall is one hand's tiles. Play takes them from the high end; replacement
// draws and indicators lie at the low end.
type wall struct {
	tiles   [lastTileID + 1]int
	size    int
	players int
	dice    [2]int
	flip    int // 1 where the two tiles of each low stack have changed places

	draws, replacements int // taken so far
}

func (w *wall) build(g *generator, players int) {
	*w = wall{players: players}
	for id := range lastTileID + 1 {
		if twoToEightMan := id >= 4 && id < 32; players == 4 || !twoToEightMan {
			w.tiles[w.size] = id
			w.size++
		}
	}
	words := g.nextHand()
	for i := range w.size - 1 {
		j := i + int(words[i]%uint32(w.size-i))
		w.tiles[i], w.tiles[j] = w.tiles[j], w.tiles[i]
	}
	dice := lastTileID
	if g.form == formPerHand {
		dice = w.size - 1
	}
	w.dice = [2]int{int(words[dice] % 6), int(words[dice+1] % 6)}
	if g.form == formBase64 {
		w.flip = 1
	}
}

// deal gives the tiles of the player who is seat places after the dealer.
func (w *wall) deal(seat int) (hand [dealtTiles]int) {
	for i := range dealtTiles - 1 {
		hand[i] = w.tiles[w.size-1-(i/4*w.players+seat)*4-i%4]
	}
	hand[dealtTiles-1] = w.tiles[w.size-1-(dealtTiles-1)*w.players-seat]
	return hand
}

func (w *wall) draw() int {
	i := w.size - 1 - dealtTiles*w.players - w.draws
	w.draws++
	if i < deadWallSize {
		return noTile
	}
	return w.tiles[i]
}

// replacementTiles allows for four kans and, with three players, four norths.
func (w *wall) replacementTiles() int {
	if w.players == 3 {
		return 8
	}
	return 4
}

func (w *wall) drawReplacement() int {
	i := w.replacements
	w.replacements++
	if i >= w.replacementTiles() {
		return noTile
	}
	return w.tiles[i^w.flip]
}

// indicator gives the nth dora or ura indicator, from 0.
func (w *wall) indicator(n int, ura bool) int {
	if n >= maxIndicators {
		return noTile
	}
	return w.tiles[(w.replacementTiles()+2*n+bit(ura))^w.flip]
}
