package tenhouconv

import "fmt"

// Round counts from 0 for East 1 to 15 for North 4. Three-player games skip the
// fourth round of each wind.
type Round int

const lastRound = 15

var roundNames = func() (names [lastRound + 1]string) {
	for r := range names {
		names[r] = fmt.Sprint([]string{"East ", "South ", "West ", "North "}[r/4], r%4+1)
	}
	return names
}()

// String gives a name such as "South 2".
func (r Round) String() string {
	if r < 0 || r > lastRound {
		return fmt.Sprintf("Round(%d)", int(r))
	}
	return roundNames[r]
}

// MarshalText makes the round appear in JSON by name.
func (r Round) MarshalText() ([]byte, error) { return []byte(r.String()), nil }
