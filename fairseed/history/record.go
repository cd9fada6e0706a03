package history

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/croupier/croupier/fairseed"
)

// A field is one of the things that a file can say about a bet.
type field int

const (
	fieldUnknown field = iota
	fieldID
	fieldSeed
	fieldHash
	fieldClient
	fieldNonce
	fieldRange
	fieldCount
	fieldSize
	fieldValues
	fieldOrder
	fieldRoundSeed
	fieldResult // a game's own result, after a conversion that we do not know
	fields
)

// fieldNames has each field's own name, then the others that exports use.
var fieldNames = [fields][]string{
	fieldID:        {"bet_id", "id"},
	fieldSeed:      {"server_seed", "seed", "revealed_server_seed", "unhashed_server_seed", "server_seed_unhashed", "server_seed_revealed"},
	fieldHash:      {"server_seed_hash", "hash", "seed_hash", "hashed_server_seed", "server_seed_hashed", "server_hash", "commitment"},
	fieldClient:    {"client_seed", "player_seed"},
	fieldNonce:     {"nonce"},
	fieldRange:     {"range"},
	fieldCount:     {"count"},
	fieldSize:      {"shuffle", "size"},
	fieldValues:    {"values", "value"},
	fieldOrder:     {"order"},
	fieldRoundSeed: {"round_seed", "game_seed"},
	fieldResult:    {"result", "results", "outcome", "roll", "cards", "multiplier", "payout"},
}

func (f field) String() string { return fieldNames[f][0] }

// A label is a recognised name. Where a bet has two for one field, such as "id"
// and "bet_id", the field's own name wins.
type label struct {
	field field
	own   bool
}

var labels = func() map[string]label {
	m := map[string]label{}
	for f, names := range fieldNames {
		for i, name := range names {
			m[fold(name)] = label{field(f), i == 0}
		}
	}
	return m
}()

// labelOf ignores case and punctuation, and the path in a flattened name such as
// "fairness.serverSeed".
func labelOf(name string) label { return labels[strings.TrimPrefix(fold(name), "fairness")] }

func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

type fieldSet uint16

func setOf(list ...field) (set fieldSet) {
	for _, f := range list {
		set |= 1 << f
	}
	return set
}

var (
	commitmentFields = setOf(fieldSeed, fieldHash)
	seedFields       = commitmentFields | setOf(fieldClient)
	sharedFields     = seedFields | setOf(fieldRange) // a list's bets inherit these
	claimFields      = setOf(fieldValues, fieldOrder, fieldRoundSeed)
)

// A record is a bet as a file spells it.
type record struct {
	line   int
	given  fieldSet
	own    fieldSet // given under the field's own name
	text   [fields]string
	fault  string // why the record cannot be used
	listed bool   // it was found in a JSON list
}

func (r *record) has(f field) bool { return r.given&(1<<f) != 0 }

func (r *record) set(l label, text string) {
	bit := fieldSet(1) << l.field
	switch {
	case bit&sharedFields != 0 && len(text) > fairseed.MaxClientSeed: // every bet of a list would pay for it
		r.fault = fmt.Sprintf("%s is over the limit of %d bytes", l.field, fairseed.MaxClientSeed)
	case !r.has(l.field), l.own && r.own&bit == 0:
		r.text[l.field] = text
	case l.own == (r.own&bit != 0) && text != r.text[l.field] && l.field != fieldResult:
		r.fault = l.field.String() + " is given twice, with different values"
	}
	r.given |= bit
	if l.own {
		r.own |= bit
	}
}

// inherit fills r's gaps among the given fields.
func (r *record) inherit(from *record, among fieldSet) {
	for f := range fields {
		if among&(1<<f) != 0 && from.has(f) && !r.has(f) {
			r.set(label{f, from.own&(1<<f) != 0}, from.text[f])
		}
	}
	if r.fault == "" {
		r.fault = from.fault
	}
}

// blank reports whether text is one of the ways to leave a seed or a claim out.
func blank(text string) bool {
	text = strings.TrimSpace(text)
	if len(text) > len("unrevealed") {
		return false
	}
	switch strings.ToLower(text) {
	case "", "-", "–", "—", "null", "none", "n/a", "na", "#n/a", "nan", "hidden", "unrevealed":
		return true
	}
	return false
}
