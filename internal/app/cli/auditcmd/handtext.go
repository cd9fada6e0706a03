package auditcmd

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/croupier/croupier/internal/audit"
	"github.com/croupier/croupier/internal/audit/narrate"
	"github.com/croupier/croupier/internal/sys/safetext"
)

var statusWords = map[audit.Status]string{
	audit.Passed:      "passed the audit",
	audit.Cheated:     "did not pass: there was cheating",
	audit.Void:        "is void: the table ended before it passed",
	audit.Provisional: "has not passed the audit yet, so its cards are provisional",
	audit.Unplayed:    "was not played",
}

func statusWord(f *findings, hand int) string {
	if f.Voided(hand) && f.Status(hand) == audit.Passed {
		return "dealt fairly, but voided since a player left or was dropped"
	}
	return string(f.Status(hand))
}

// statusLines lists the hands of a table with no referee, by runs of one status.
func statusLines(f *findings) (lines []string) {
	for last := 1; last <= f.LastHand(); last++ {
		first, status := last, statusWord(f, last)
		for last < f.LastHand() && statusWord(f, last+1) == status {
			last++
		}
		if first == last {
			lines = append(lines, fmt.Sprintf("Hand %d, %s.", first, status))
		} else {
			lines = append(lines, fmt.Sprintf("Hands %d to %d, %s.", first, last, status))
		}
	}
	return lines
}

func resultLine(f *findings, r result) string {
	line := fmt.Sprintf("Hand %d, %s.", r.Number, statusWord(f, r.Number))
	if r.Scores != nil {
		line += " " + outcome(f, r.Lines, r.Scores)
	}
	return line
}

func outcome(f *findings, lines []string, scores []int) string {
	told := cmp.Or(safetext.Line(strings.Join(lines, " ")), "It was cut short.")
	if len(scores) == 0 {
		return told
	}
	return told + " Scores: " + narrate.Scores(f.Players, scores) + "."
}

func handLines(f *findings, h hand) []string {
	lines := []string{fmt.Sprintf("Hand %d %s.", h.Number, statusWords[h.Status])}
	if h.Voided {
		lines[0] += " It was voided since a player left or was dropped, so it has no winner."
	}
	for _, e := range h.Entries {
		lines = append(lines, fmt.Sprintf("%6d  %s", e.Action, e.Text))
	}
	if h.Scores != nil && h.Status != audit.Unplayed {
		lines = append(lines, "Result: "+outcome(f, h.Result, h.Scores))
	}
	return append(lines, h.Notes...)
}
