package command

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"github.com/croupier/croupier/internal/audit/narrate"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

// longestPile is how many top cards of a face-up pile are listed, other than a hand.
const longestPile = 24

func statusLines(s *controlv1.Status) []string {
	lines := []string{s.GetGame().GetName() + " · " + Heading(s)}
	if s.GetPassed() > 0 {
		lines[0] += " · " + narrate.Count(int(s.GetPassed()), "hand") + " audited"
	}
	var rows [][2]string
	for _, p := range s.GetPiles() {
		if p.GetZone().GetOwner() == 0 {
			rows = append(rows, [2]string{"  " + p.GetZone().GetName(), pileText(s, p)})
		}
	}
	for _, seat := range s.GetSeats() {
		rows = append(rows, [2]string{"  " + seatLabel(s, seat), seatCards(s, seat.GetNumber())})
		if facts := slices.Concat(factTexts(s, seat.GetNumber()), groupTexts(s, seat.GetNumber()), scoreText(s, seat.GetNumber())); len(facts) > 0 {
			rows = append(rows, [2]string{"", strings.Join(facts, " · ")})
		}
	}
	lines = slices.Concat(lines, tableFacts(s), Columns(rows), s.GetBoard().GetResult(), Problems(s), Absence(s), DropOffer(s), standingLines(s), Offers(s))
	if q := s.GetQuestion(); q != nil {
		lines = append(lines, fmt.Sprintf("Proposal %d: %s", q.GetIndex(), QuestionText(q)))
	}
	if r := s.GetResult(); r != nil {
		return append(lines, r.GetLines()...)
	}
	return append(lines, s.GetWaiting().GetText()+TimeLeft(s, time.Now()))
}

// Heading is "Hand 2 · bob deals".
func Heading(s *controlv1.Status) string {
	switch s.GetState() {
	case controlv1.State_STATE_SEATING:
		return "Sitting down"
	case controlv1.State_STATE_CLOSING, controlv1.State_STATE_FINISHED:
		return "Closed"
	}
	heading := fmt.Sprint("Hand ", s.GetHand())
	if hands := s.GetGame().GetHands(); hands > 0 {
		heading += fmt.Sprint(" of ", hands)
	}
	if dealer := Dealer(s); dealer != 0 {
		heading += " · " + seatName(s, dealer) + " deals"
	}
	return heading
}

// Dealer is the seat that deals, or 0 while that depends on who sits in.
func Dealer(s *controlv1.Status) int32 {
	if s.GetWaiting().GetReason() == controlv1.Waiting_REASON_PLAYERS {
		return 0
	}
	return s.GetDealer()
}

func seatName(s *controlv1.Status, seat int32) string { return s.GetSeats()[seat-1].GetName() }

func seatLabel(s *controlv1.Status, seat *controlv1.Seat) string {
	var notes []string
	if seat.GetNumber() == s.GetMe() {
		notes = append(notes, "you")
	}
	if seat.GetFolded() && seat.GetAttendance() == controlv1.Attendance_ATTENDANCE_PLAYING {
		notes = append(notes, "out")
	}
	if text := seat.GetAttendanceText(); text != "" {
		notes = append(notes, text)
	}
	if !seat.GetConnected() && seat.GetAttendance() != controlv1.Attendance_ATTENDANCE_LEFT {
		notes = append(notes, "away")
	}
	label := fmt.Sprint(seat.GetNumber(), " ", seat.GetName())
	if len(notes) > 0 {
		label += " (" + strings.Join(notes, ", ") + ")"
	}
	return label
}

func seatCards(s *controlv1.Status, seat int32) string {
	parts := []string{"no cards"}
	for _, p := range s.GetPiles() {
		switch zone := p.GetZone(); {
		case zone.GetOwner() != seat, zone.GetName() == "die" && p.GetStock():
		case zone.GetName() != "hand":
			parts = append(parts, zone.GetName()+": "+pileText(s, p))
		case seat == s.GetMe():
			parts[0] = cardsText(s.GetHeld())
		default:
			parts[0] = cardsText(p.GetCards())
		}
	}
	return strings.Join(parts, " · ")
}

func pileText(s *controlv1.Status, p *controlv1.Pile) string {
	cards := p.GetCards()
	text := cardsText(cards)
	if hidden := len(cards) - longestPile; hidden > 0 && cards[0].GetName() != "" {
		text = fmt.Sprintf("%s under %s", narrate.Count(hidden, "card"), cardsText(cards[hidden:]))
	}
	for _, stock := range s.GetStocks() {
		if zone := stock.GetZone(); zone.GetName() == p.GetZone().GetName() && zone.GetOwner() == p.GetZone().GetOwner() && len(s.GetStocks()) > 1 {
			text += fmt.Sprintf(" (stock %d)", stock.GetNumber())
		}
	}
	return text
}

// cardsText names the seen cards, and counts each run of unseen ones.
func cardsText(cards []*controlv1.Card) string {
	var parts []string
	unseen := 0
	for i, c := range cards {
		if c.GetName() != "" {
			parts = append(parts, Word(c.GetName()))
		} else if unseen++; i+1 == len(cards) || cards[i+1].GetName() != "" {
			parts, unseen = append(parts, "["+narrate.Count(unseen, "card")+"]"), 0
		}
	}
	return strings.Join(parts, " ")
}

// Word is a name as it must be typed.
func Word(name string) string {
	if strings.ContainsAny(name, " ,") {
		return `"` + name + `"`
	}
	return name
}

// Hand is the line that shows this seat's cards, if it holds any.
func Hand(s *controlv1.Status) []string {
	if len(s.GetHeld()) == 0 || own(s).GetAttendance() != controlv1.Attendance_ATTENDANCE_PLAYING {
		return nil
	}
	return []string{"Your hand: " + cardsText(s.GetHeld())}
}

func placeLines(s *controlv1.Status) []string {
	if len(s.GetHeld()) == 0 {
		return []string{"You hold no cards."}
	}
	var lines []string
	first := 1
	for row := range slices.Chunk(s.GetHeld(), 14) {
		var names, places string
		for i, c := range row {
			name, place := Word(c.GetName()), fmt.Sprint("@", first+i)
			if name == "" {
				name = "?"
			}
			width := max(uniseg.StringWidth(name), len(place)) + 2
			names, places = names+pad(name, width), places+pad(place, width)
		}
		first += len(row)
		lines = append(lines, strings.TrimSpace(names), strings.TrimSpace(places))
	}
	return lines
}

// Problems tells why seats cannot be reached.
func Problems(s *controlv1.Status) []string {
	var lines []string
	for _, seat := range s.GetSeats() {
		if Troubled(seat) {
			lines = append(lines, Problem(seat))
		}
	}
	return lines
}

// Troubled reports whether a seat that the table needs cannot be reached.
func Troubled(seat *controlv1.Seat) bool {
	return seat.GetProblem() != "" && seat.GetAttendance() == controlv1.Attendance_ATTENDANCE_PLAYING
}

// Problem tells why one seat cannot be reached.
func Problem(seat *controlv1.Seat) string {
	if strings.Contains(seat.GetProblem(), seat.GetName()) {
		return seat.GetProblem()
	}
	return seat.GetName() + ": " + seat.GetProblem()
}

// Columns lines up the second cell of each row.
func Columns(rows [][2]string) []string {
	width := 0
	for _, row := range rows {
		width = max(width, uniseg.StringWidth(row[0]))
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = strings.TrimRight(pad(row[0], width+2)+row[1], " ")
	}
	return lines
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", width-uniseg.StringWidth(text))
}
