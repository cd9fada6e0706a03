package session

import (
	"iter"

	"github.com/croupier/croupier/internal/audit/narrate"
	"github.com/croupier/croupier/peer/game"
)

// changedVerdict tells the verdict again if it is not the one that the events told. A finished node
// still listens while the others need it, and may get the signature of a dropped seat that has come back.
func changedVerdict(events iter.Seq2[game.Event, error], end *game.View) []string {
	for e := range events {
		if e.Result != nil && e.Result.Verdict != end.Result.Verdict {
			return append([]string{"A message that came since has changed the verdict."}, narrate.Result(end.Players, end.Result)...)
		}
	}
	return nil
}
