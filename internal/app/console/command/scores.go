package command

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/croupier/croupier/internal/sys/columns"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

func scoreText(s *controlv1.Status, seat int32) []string {
	if scores := s.GetBoard().GetScores(); int(seat) <= len(scores) {
		return []string{fmt.Sprint("score ", scores[seat-1])}
	}
	return nil
}

// Scores is the line "Scores: ann 120, bob 80.", if there are any.
func Scores(s *controlv1.Status, scores []int32) []string {
	var parts []string
	for i, score := range scores {
		parts = append(parts, fmt.Sprint(seatName(s, int32(i+1)), " ", score))
	}
	if parts == nil {
		return nil
	}
	return []string{"Scores: " + strings.Join(parts, ", ") + "."}
}

func scoreLines(s *controlv1.Status) []string {
	if s.GetGame().GetRulesVersion() == 0 {
		return []string{"This game has no built-in referee. If it has counters, status shows them."}
	}
	if len(s.GetResults()) == 0 {
		return append([]string{"No hand has ended yet."}, Scores(s, s.GetBoard().GetScores())...)
	}
	return ScoreSheet(s, s.GetResults(), false)
}

// ScoreSheet is a table of results: each seat's score after the hand, and how it ended.
func ScoreSheet(s *controlv1.Status, results []*controlv1.HandResult, brief bool) []string {
	if len(results) == 0 {
		return nil
	}
	rows, notes := [][]string{{"Hand"}}, []string{""}
	for _, seat := range s.GetSeats() {
		rows[0] = append(rows[0], seat.GetName())
	}
	for _, r := range results {
		row := []string{fmt.Sprint(r.GetHand())}
		for _, score := range r.GetScores() {
			row = append(row, fmt.Sprint(score))
		}
		for len(row) < len(rows[0]) {
			row = append(row, "") // a player who joined later
		}
		rows, notes = append(rows, row), append(notes, ending(r.GetLines(), brief))
	}
	widths := columns.Widths(rows)
	lines := make([]string, len(rows))
	for r, row := range rows {
		for i, cell := range row {
			lines[r] += pad("", widths[i]-uniseg.StringWidth(cell)) + cell + "  "
		}
		lines[r] = strings.TrimRight(lines[r]+notes[r], " ")
	}
	return lines
}

// ending tells how a hand ended: in brief, with as many sentences as fit a row.
func ending(sentences []string, brief bool) string {
	const room = 72
	for brief && len(sentences) > 1 && uniseg.StringWidth(strings.Join(sentences, " ")) > room {
		sentences = sentences[:len(sentences)-1]
	}
	return cmp.Or(strings.Join(sentences, " "), "Cut short.")
}
