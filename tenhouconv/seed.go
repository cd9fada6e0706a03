package tenhouconv

import (
	"crypto/sha512"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mathext/prng"
)

// seedForm is one of the ways in which Tenhou has made its walls.
type seedForm uint8

const (
	formNone    seedForm = iota
	formUnknown          // named, but not by a name below
	formPerHand          // 2008 to early 2009, in each INIT
	formHex              // later 2009
	formBase64           // since 2010
)

var seedForms = map[string]seedForm{
	"mt19937ar":                    formPerHand,
	"mt19937ar-sha512-n288":        formHex,
	"mt19937ar-sha512-n288-base64": formBase64,
}

const (
	keyWords  = 624 // the size of the generator's state
	handWords = 144
)

// generator gives the random words of one hand after another.
type generator struct {
	form    seedForm
	twister prng.MT19937
}

// seed starts the generator from a SHUFFLE seed or, if perHand, from an INIT
// shuffle. Only a known form with damaged data is an error.
func (g *generator) seed(text []byte, perHand bool) error {
	name, data, _ := strings.Cut(strings.TrimSpace(string(text)), ",")
	form, known := seedForms[name]
	switch {
	case name == "":
		g.form = formNone
		return nil
	case !known || perHand != (form == formPerHand):
		g.form = formUnknown
		return nil
	}
	parse := hexKey
	if form == formBase64 {
		parse = base64Key
	}
	key, err := parse(data)
	if err != nil {
		return err
	}
	g.form = form
	g.twister.SeedFromKeys(key)
	return nil
}

func hexKey(data string) ([]uint32, error) {
	var key []uint32
	for word := range strings.SplitSeq(data, ",") {
		n, err := strconv.ParseUint(strings.TrimSpace(word), 16, 32)
		if err != nil {
			return nil, fmt.Errorf("word %d is not a 32-bit hex number", len(key)+1)
		}
		key = append(key, uint32(n))
	}
	return key, nil
}

func base64Key(data string) ([]uint32, error) {
	// XML tools turn a line break in an attribute into spaces.
	raw, err := base64.StdEncoding.DecodeString(strings.ReplaceAll(data, " ", ""))
	if err != nil {
		return nil, errors.New("it is not base64")
	}
	if len(raw) != 4*keyWords {
		return nil, fmt.Errorf("it has %d bytes, not %d", len(raw), 4*keyWords)
	}
	key := make([]uint32, keyWords)
	putWords(key, raw)
	return key, nil
}

func (g *generator) nextHand() (words [handWords]uint32) {
	if g.form == formPerHand {
		for i := range words {
			words[i] = g.twister.Uint32()
		}
		return words
	}
	const digestWords = sha512.Size / 4
	var block [2 * sha512.Size]byte
	for i := 0; i < handWords; i += digestWords {
		for j := 0; j < len(block); j += 4 {
			binary.LittleEndian.PutUint32(block[j:], g.twister.Uint32())
		}
		digest := sha512.Sum512(block[:])
		putWords(words[i:i+digestWords], digest[:])
	}
	return words
}

func putWords(words []uint32, raw []byte) {
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(raw[4*i:])
	}
}
