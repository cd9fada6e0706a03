package console

import (
	"fmt"
	"slices"

	"github.com/croupier/croupier/internal/app/console/command"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

func (t *teller) event(e *controlv1.Event) {
	t.offset = e.GetOffset()
	switch entry := e.GetEntry(); {
	case e.GetResult() != nil:
		t.finished.Store(true)
		t.screen.setPrompt(plain, "")
		t.screen.print(plain, command.ScoreSheet(t.status, closingResults(t.results, e.GetResult().GetHands()), true)...)
		t.screen.print(strong, e.GetResult().GetLines()...)
	case entry.GetMinor():
	case e.GetUndone() != nil && t.hand > 0:
		t.screen.print(urgent, e.GetUndone().GetText())
	case entry != nil && entry.GetHand() >= t.opening:
		t.heading(entry.GetHand())
		t.entry(entry)
	case entry != nil && t.status.GetState() > controlv1.State_STATE_PLAYING && t.hand == 0:
		// A table that closed before the console started has no later hand to show.
		t.screen.print(plain, entry.GetText())
	case e.GetAudit() != nil && t.hand > 0:
		t.screen.print(faint, e.GetAudit().GetText())
	}
}

// closingResults is the last rows of results. A close between hands ends one that was never played, which has no row.
func closingResults(results []*controlv1.HandResult, played int32) []*controlv1.HandResult {
	if last := len(results) - 1; last >= 0 && results[last].GetHand() > played && len(results[last].GetLines()) == 0 {
		results = results[:last]
	}
	return results[max(0, len(results)-closingRows):]
}

func (t *teller) entry(e *controlv1.Entry) {
	// A referee tells what matters. Its other moves, such as a shuffle or a pass on a discard, are left to history.
	if refereed := t.status.GetGame().GetRulesVersion() != 0; refereed && len(e.GetAgainst()) == 0 && (e.GetProposer() == 0 || e.GetCommand() != nil || len(e.GetTold()) > 0) {
		t.told = append(t.told, e.GetTold()...)
		t.screen.print(plain, e.GetTold()...)
	} else {
		t.screen.print(plain, e.GetText())
	}
	if r := e.GetResult(); r != nil {
		t.keep(r)
		t.result(r.GetLines())
		t.screen.print(strong, command.Scores(t.status, r.GetScores())...)
	}
}

// result prints who won and why, unless the player has just read it.
func (t *teller) result(lines []string) {
	for _, line := range lines {
		if !slices.Contains(t.told, line) {
			t.screen.print(plain, line)
			t.told = append(t.told, line)
		}
	}
}

// keep collects results from statuses and events, since either may be ahead at the close.
func (t *teller) keep(results ...*controlv1.HandResult) {
	for _, r := range results {
		if last := len(t.results) - 1; last < 0 || r.GetHand() > t.results[last].GetHand() {
			t.results = append(t.results[max(0, last-closingRows):], r)
		}
	}
}

func (t *teller) heading(hand int32) {
	if hand <= t.hand {
		return
	}
	t.hand, t.held, t.offers, t.told, t.holding, t.turn, t.dealer = hand, nil, nil, nil, 0, false, 0
	heading := fmt.Sprint("Hand ", hand)
	if t.status.GetHand() == hand && t.status.GetState() == controlv1.State_STATE_PLAYING {
		heading, t.dealer = command.Heading(t.status), command.Dealer(t.status)
	}
	t.screen.print(strong, "", heading)
}

// dealerNews names a game file's dealer if the heading did not, or if a change of players has moved the deal.
// A referee tells that itself.
func (t *teller) dealerNews() []string {
	s := t.status
	dealer := command.Dealer(s)
	if dealer == 0 || dealer == t.dealer || s.GetGame().GetRulesVersion() != 0 {
		return nil
	}
	t.dealer = dealer
	return []string{s.GetSeats()[dealer-1].GetName() + " deals."}
}
