package auditcmd

import (
	"github.com/croupier/croupier/internal/audit"
	"github.com/croupier/croupier/internal/store/home"
	"github.com/croupier/croupier/peer/game"
)

// findings are what a format has to show once the files have been read.
type findings struct {
	*audit.Report
	known   home.Known
	asked   handSet
	retold  spool[hand]
	results spool[game.HandResult]
}

// A result is what became of one hand.
type result struct {
	Number int          `json:"number"`
	Status audit.Status `json:"status"`
	Voided bool         `json:"voided"`
	Lines  []string     `json:"result"`
	Scores []int        `json:"scores"` // after it; nil unless a referee saw it end
}

// eachResult goes through every hand that was played.
func (f *findings) eachResult(each func(result)) error {
	next := 1
	upTo := func(last int) {
		for ; next <= last; next++ {
			each(result{next, f.Status(next), f.Voided(next), []string{}, nil})
		}
	}
	err := f.results.drain(func(r game.HandResult) {
		if upTo(min(r.Hand-1, f.LastHand())); r.Hand <= f.LastHand() {
			each(result{r.Hand, f.Status(r.Hand), f.Voided(r.Hand), append([]string{}, r.Lines...), r.Scores})
			next = r.Hand + 1
		}
	})
	upTo(f.LastHand())
	return err
}

// eachRetold goes through the hands that were asked for.
func (f *findings) eachRetold(each func(hand)) error {
	return f.retold.drain(func(h hand) {
		h.Status = f.Status(h.Number)
		h.Passed, h.Voided = h.Status == audit.Passed, f.Voided(h.Number)
		each(h)
	})
}
