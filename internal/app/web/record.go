package web

import "github.com/croupier/croupier/internal/audit"

// These types are an audit as the page reads it; types/audit.d.ts mirrors them.
type (
	summary struct {
		TableID  string              `json:"tableId"`
		Game     string              `json:"game"`
		Verdict  string              `json:"verdict"`
		Lines    []string            `json:"lines"`
		Comings  []string            `json:"comings"`
		Warnings []string            `json:"warnings"`
		Scope    []string            `json:"scope"`
		Seats    []seat              `json:"seats"`
		Decks    map[string][]string `json:"decks"`
		Faults   []fault             `json:"faults"`
		Marks    []audit.Status      `json:"marks"`
		Voided   []int               `json:"voided"`
		PerPart  int                 `json:"perPart"`
	}
	seat struct {
		Name        string `json:"name"`
		Fingerprint string `json:"fingerprint"`
	}
	fault struct {
		Text     string    `json:"text"`
		Cards    []string  `json:"cards"`
		Rule     string    `json:"rule"`
		Evidence []exhibit `json:"evidence"`
	}
	exhibit struct {
		Text string `json:"text"`
		Hash string `json:"hash"`
	}
	hand struct {
		Story  []line   `json:"story"`
		Result []string `json:"result"`
		Piles  []pile   `json:"piles"`
	}
	line struct {
		Action int    `json:"action"`
		Text   string `json:"text"`
	}
	pile struct {
		Name  string `json:"name"`
		Cards []card `json:"cards"`
	}
	card struct {
		Stock    int    `json:"stock"`
		Position int    `json:"position"`
		Name     string `json:"name"`
		SeenBy   []int  `json:"seenBy"`
	}
	stock struct {
		Layout   []string  `json:"layout"`
		Shuffles []shuffle `json:"shuffles"`
	}
	shuffle struct {
		Seat        int    `json:"seat"`
		Permutation []int  `json:"permutation"`
		Commitment  string `json:"commitment"`
		Context     string `json:"context"`
		Rank        string `json:"rank"`
		K           string `json:"k"`
	}
)
