package tablefile

import (
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/croupier/croupier/internal/sys/usertext"
	"github.com/croupier/croupier/peer/game"
)

// spelledUnit is a number and a unit in any of its usual spellings, with the spaces around that.
var spelledUnit = regexp.MustCompile(`(\d) *(?:(h)(?:ours?|rs?)?|(m)(?:inutes?|ins?)?|(s)(?:econds?|ecs?)?) *`)

// ParseWait reads a clock, or the time before a drop, such as 45s or 2 min. A bare
// number is seconds. Empty, 0 and "off" mean none.
func ParseWait(text string) (time.Duration, error) {
	word := spelledUnit.ReplaceAllString(usertext.Word(text), "$1$2$3$4")
	if word == "" || word == "off" {
		return 0, nil
	}
	if _, err := strconv.Atoi(word); err == nil {
		word += "s"
	}
	d, err := time.ParseDuration(word)
	if err != nil || d != 0 && d < time.Second || d > game.MaxWait || d%time.Millisecond != 0 {
		return 0, fmt.Errorf("%.64q is not a time from 1s to %gh, such as 45s or 2m, or off", text, game.MaxWait.Hours())
	}
	return d, nil
}

// SetWaits reads both times. One that is empty stays as it is.
func (r *Rules) SetWaits(dropAfter, clock string) (err error) {
	if dropAfter != "" {
		if r.DropAfter, err = ParseWait(dropAfter); err != nil {
			return fmt.Errorf("drop-after: %w", err)
		}
	}
	if clock != "" {
		if r.Clock, err = ParseWait(clock); err != nil {
			return fmt.Errorf("clock: %w", err)
		}
	}
	return nil
}

// waitOf reads a TOML value: text, or a number of seconds.
func waitOf(value any) (time.Duration, error) {
	if value == nil {
		return 0, nil
	}
	return ParseWait(fmt.Sprint(value))
}

func waitValue(d time.Duration) any {
	if d == 0 {
		return nil
	}
	return d.String()
}
