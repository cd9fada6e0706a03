package tenhouconv

import "fmt"

// Verdict is the outcome of checking a game's walls.
type Verdict string

// The verdicts.
const (
	Match      Verdict = "match"       // every hand was checked, and agrees with its seed
	Mismatch   Verdict = "mismatch"    // some hand does not
	NotChecked Verdict = "not checked" // no hand differs, but some or all have no usable seed
)

// WallCheck is the result for one game.
type WallCheck struct {
	Game         int         `json:"game"` // within the input, from 1
	Verdict      Verdict     `json:"verdict"`
	Hands        int         `json:"hands"`
	HandsMatched int         `json:"hands_matched"`
	Reason       string      `json:"reason,omitempty"`   // for NotChecked
	Difference   *Difference `json:"mismatch,omitempty"` // the first one, for Mismatch
}

// Difference is a place where a log and the wall made from its seed disagree.
type Difference struct {
	Hand  int    `json:"hand"` // from 1
	Round Round  `json:"round"`
	Honba int    `json:"honba"`
	Part  string `json:"part"` // "deal", "dice", "draw", "dora" or "ura"
	// Log and Wall hold what each side has: Tenhou's tile ids (0 to 135), or
	// dice (0 to 5). Wall is empty if it had no such tile left.
	Log    []int  `json:"log"`
	Wall   []int  `json:"wall"`
	Detail string `json:"detail"` // the same in words
}

// String gives the verdict and its grounds in one line.
func (c WallCheck) String() string {
	switch d := c.Difference; {
	case d != nil:
		return fmt.Sprintf("%s in hand %d (%v, %d honba), %s", c.Verdict, d.Hand, d.Round, d.Honba, d.Detail)
	case c.Verdict == NotChecked && c.HandsMatched > 0:
		return fmt.Sprintf("%s: %s for %d of %d hands; the rest match", c.Verdict, c.Reason, c.Hands-c.HandsMatched, c.Hands)
	case c.Verdict == NotChecked:
		return fmt.Sprintf("%s: %s", c.Verdict, c.Reason)
	case c.Hands == 1:
		return fmt.Sprintf("%s, 1 hand", c.Verdict)
	}
	return fmt.Sprintf("%s, %d hands", c.Verdict, c.Hands)
}
