package web

import (
	"cmp"
	"slices"

	"github.com/croupier/croupier/internal/audit"
	"github.com/croupier/croupier/internal/audit/narrate"
	"github.com/croupier/croupier/internal/sys/safetext"
	"github.com/croupier/croupier/peer/game"
)

// A recorder turns an audit's hands and report into the parts that the page reads.
type recorder struct {
	*packer
	stocks map[int]bool
}

func newRecorder(emit func(name string, data []byte)) *recorder {
	return &recorder{packer: newPacker(emit), stocks: map[int]bool{}}
}

func (r *recorder) addHand(h *audit.Hand) error {
	for _, s := range h.Stocks {
		if s.Layout != nil && !r.stocks[s.Number] {
			r.stocks[s.Number] = true
			if err := r.add("stocks", s.Number, describeStock(s)); err != nil {
				return err
			}
		}
	}
	return r.add("hands", h.Number, describeHand(h))
}

func describeStock(s *audit.AuditedStock) stock {
	var out stock
	for _, number := range s.Layout {
		out.Layout = append(out.Layout, s.Names[number])
	}
	for _, p := range s.Permutations {
		if p.Role == "shuffle" {
			out.Shuffles = append(out.Shuffles, shuffle{p.Seat, p.Permutation, p.Commitment, p.Context, p.Rank, p.K})
		}
	}
	return out
}

// describeHand lays each card where it went first, which shows who was dealt what.
func describeHand(h *audit.Hand) hand {
	var out hand
	var zones []game.Zone
	dealt, last := map[game.Zone][]game.CardID{}, map[game.CardID]game.Card{}
	for i, e := range h.Entries {
		out.Story = append(out.Story, line{e.Index, h.Line(i)})
		if e.Result != nil {
			for _, told := range e.Result.Lines {
				out.Result = append(out.Result, safetext.Line(told))
			}
		}
		if h.Unfinished && i == len(h.Entries)-1 {
			break
		}
		for _, touch := range e.Cards {
			if _, met := last[touch.ID]; !met {
				if dealt[touch.To] == nil {
					zones = append(zones, touch.To)
				}
				dealt[touch.To] = append(dealt[touch.To], touch.ID)
			}
			last[touch.ID] = touch.Card
		}
	}
	place := func(z game.Zone) int { return cmp.Or(z.Owner, game.MaxSeats+1) }
	slices.SortStableFunc(zones, func(a, b game.Zone) int { return place(a) - place(b) })
	for _, zone := range zones {
		p := pile{Name: narrate.Zone(h.Players, zone)}
		for _, id := range dealt[zone] {
			p.Cards = append(p.Cards, card{id.Stock, id.Position, last[id].Name, last[id].SeenBy.List()})
		}
		out.Piles = append(out.Piles, p)
	}
	return out
}

func (r *recorder) addReport(report *audit.Report, warnings []string) error {
	s := summary{
		TableID: report.TableID, Game: report.Terms.Game, Verdict: string(report.Verdict),
		Lines: report.Grounds(), Comings: report.AttendanceLines(), Warnings: warnings, Scope: report.Scope(),
		Decks: map[string][]string{},
	}
	for number := range report.LastHand() {
		if s.Marks = append(s.Marks, report.Status(number+1)); report.Voided(number + 1) {
			s.Voided = append(s.Voided, number+1)
		}
	}
	for _, p := range report.Players {
		s.Seats = append(s.Seats, seat{p.Name, p.Key.Fingerprint()})
	}
	for _, deck := range report.Terms.Decks {
		s.Decks[deck.Name] = deck.Cards
	}
	for _, f := range report.Faults {
		described := fault{Text: narrate.Fault(report.Players, f), Cards: report.DisputedLines(f), Rule: f.Rule}
		for _, e := range f.Evidence {
			described.Evidence = append(described.Evidence, exhibit{describeExhibit(report.Players, e), e.Hash})
		}
		s.Faults = append(s.Faults, described)
	}
	return r.finish(s)
}
