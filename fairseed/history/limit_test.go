package history

import (
	"errors"
	"strings"
	"testing"
)

func TestTooManyBets(t *testing.T) {
	for _, file := range []string{"seed,nonce\n,1\n,2\n", "[{},{}]", "{}\n{}"} {
		for room, want := range map[int]error{1: ErrTooManyBets, 2: nil} {
			c := Checker{badRecords: MaxBets - room}
			if err := c.Read("", strings.NewReader(file)); !errors.Is(err, want) {
				t.Errorf("%q with room for %d: %v", file, room, err)
			}
		}
	}
}
