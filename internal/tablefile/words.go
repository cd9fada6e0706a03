package tablefile

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"math/big"
	"strings"

	"github.com/sethvargo/go-diceware/diceware"

	"github.com/croupier/croupier/peer/game"
)

// Ten words of 7,776 hold 129 bits. A host picks both of the rosters that it
// would show to two victims, so it needs only a collision: half the bits.
const wordCount = 10

// CheckWords spell a hash of the terms and the roster, for players to compare aloud.
func CheckWords(terms *game.Terms, players []game.Player) string {
	sum := digest(terms, players)
	list := diceware.WordListEffLarge()
	rest, die, six := new(big.Int).SetBytes(sum[:]), new(big.Int), big.NewInt(6)
	words := make([]string, wordCount)
	for i := range words {
		rolls := 0
		for range list.Digits() {
			rest.DivMod(rest, six, die)
			rolls = rolls*10 + int(die.Int64()) + 1
		}
		words[i] = list.WordAt(rolls)
	}
	return strings.Join(words, " ")
}

func digest(terms *game.Terms, players []game.Player) [sha256.Size]byte {
	var b []byte
	number := func(n int) { b = binary.BigEndian.AppendUint64(b, uint64(n)) }
	text := func(s string) { number(len(s)); b = append(b, s...) }

	text("croupier check words v1")
	text(terms.Game)
	text(terms.Source)
	text(string(cmp.Or(terms.Method, game.Oblivious)))
	number(terms.Hands)
	if terms.OpenAtClose {
		text("open at close")
	} else {
		text("open after each hand")
	}
	number(len(terms.Decks))
	for _, deck := range terms.Decks {
		text(deck.Name)
		number(len(deck.Cards))
		for _, card := range deck.Cards {
			text(card)
		}
	}
	number(len(players))
	for _, p := range players {
		text(p.Name)
		text(string(p.Key[:]))
	}
	return sha256.Sum256(b)
}
