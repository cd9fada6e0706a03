package session

import (
	"fmt"
	"unicode/utf8"

	"github.com/croupier/croupier/internal/tablefile"
	"github.com/croupier/croupier/peer/game"
)

// show prints what a player agrees to by sitting down.
func (s *session) show(file *tablefile.Table) error {
	known, err := s.Home.Known()
	if err != nil {
		return err
	}
	width := 0
	for _, p := range file.Seats {
		width = max(width, utf8.RuneCountInString(p.Name))
	}
	lines := []string{"", "Players"}
	for i, p := range file.Players() {
		standing := "new"
		switch key, met := known.Key(p.Name); {
		case p.Key == s.me.Identity.Key():
			standing = "you"
		case key == p.Key:
			standing = "known"
		case met:
			standing = "KEY CHANGED"
		}
		lines = append(lines, fmt.Sprintf("  %d  %-*s  %s  %s", i+1, width, p.Name, p.Key.Short(), standing))
	}
	lines = append(lines, "Rules")
	for _, line := range describe(file.Rules) {
		lines = append(lines, "  "+line)
	}
	s.print(append(lines, "Check words", "  "+file.Words(), "")...)
	return nil
}

func describe(rules tablefile.Rules) []string {
	lines := rules.Game.Describe()
	if rules.Hands > 0 {
		lines = append(lines, fmt.Sprintf("The table closes after %s.", count(rules.Hands, "hand")))
	}
	if rules.OpenAtClose {
		lines = append(lines, "Folded cards become public when the table closes. Nothing is audited until then.")
	} else {
		lines = append(lines, "Folded cards become public when their shuffle is audited, as a rule after each hand.")
	}
	if rules.Method == game.Split {
		return append(lines, "Warning: under the split method, two players who collude can read every card and still audit clean.")
	}
	return append(lines, "The method is oblivious: your cards stay secret even if all the others collude.")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
