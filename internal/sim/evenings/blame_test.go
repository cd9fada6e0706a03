package evenings

import (
	"fmt"

	"github.com/croupier/croupier/peer/game"
)

// checkBlame is for a table at rest. If its honest players are all there, agree on the roster, ask for no drop
// and are enough to go on, only a cheat can be holding it up, and some honest seat must be shown one.
// Two votes of a cheat's come out only once somebody asks for a drop.
func (e *evening) checkBlame() {
	var roster, players, shown game.Seats
	for _, n := range e.honest() {
		if !n.Running() || e.side != 0 {
			return
		}
		v := n.View()
		if !v.Roster.Has(n.Seat) {
			continue
		}
		if v.Phase != game.Playing || v.Drops[n.Seat-1] != 0 || roster != 0 && v.Roster != roster {
			return
		}
		roster, players, shown = v.Roster, players|game.SeatsOf(n.Seat), shown|v.Waiting|v.Suspects
	}
	if shown != 0 && shown&e.dishonest == 0 && players == roster&^e.dishonest && players.Majority(roster) && !e.tape.endsOnTwoVotes() {
		e.misblamed = fmt.Errorf("after %d messages seats %v are held up, and are shown only %v", len(e.tape.messages), players, shown)
	}
}
