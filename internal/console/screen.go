package console

import (
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/mattn/go-colorable"
	"golang.org/x/term"

	"github.com/croupier/croupier/internal/safetext"
)

// A style is the parameters of an SGR escape sequence.
type style string

const (
	plain  style = ""
	strong style = "1"
	faint  style = "2"
	urgent style = "1;33"
)

var redCard = regexp.MustCompile(`(10|[2-9AJQK])?[♥♦]`)

// A Screen prints lines that cannot act on a terminal, in colour if it is one.
type Screen struct {
	out      io.Writer
	errors   io.Writer
	terminal *os.File // out, if it is one
	colour   bool

	prompt     *term.Terminal // nil unless a person is typing
	promptText string
}

// NewScreen prints to out. It honours NO_COLOR.
func NewScreen(out io.Writer) *Screen {
	s := &Screen{out: out}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		s.out, s.terminal, s.colour = colorable.NewColorable(file), file, os.Getenv("NO_COLOR") == ""
	}
	return s
}

// Print prints lines.
func (s *Screen) Print(lines ...string) { s.print(plain, lines...) }

func (s *Screen) print(st style, lines ...string) {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(s.paint(st, line) + "\n")
	}
	if len(lines) > 0 {
		s.write(text.String())
	}
}

func (s *Screen) write(text string) {
	if s.prompt == nil {
		_, _ = io.WriteString(s.out, text)
		return
	}
	if width, height, err := term.GetSize(int(s.terminal.Fd())); err == nil && width > 0 {
		_ = s.prompt.SetSize(width, height)
	}
	_, _ = s.prompt.Write([]byte(text))
}

func (s *Screen) complain(problem string) {
	if s.prompt != nil {
		s.print(urgent, strings.Split(problem, "\n")...)
		return
	}
	_, _ = io.WriteString(s.errors, safetext.Lines(problem)+"\n")
}

func (s *Screen) paint(st style, line string) string {
	line = safetext.Line(line)
	if !s.colour || line == "" {
		return line
	}
	resume := "\x1b[0;" + string(st) + "m"
	if st == plain {
		resume = "\x1b[0m"
	}
	return resume + redCard.ReplaceAllString(line, "\x1b[31m${0}"+resume) + "\x1b[0m"
}

// openPrompt puts the terminal in raw mode, and keeps a line to type in below what is printed.
func (s *Screen) openPrompt(in input, complete func(line string, pos int) (string, int, []string)) (restore func(), err error) {
	fd := int(in.file.Fd())
	cooked, err := term.MakeRaw(fd)
	if err != nil {
		return nil, err
	}
	s.prompt = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, s.out}, "> ")
	s.prompt.AutoCompleteCallback = func(line string, pos int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		line, pos, choices := complete(line, pos)
		if len(choices) > 1 {
			s.print(plain, strings.Join(choices, "  "))
		}
		return line, pos, true
	}
	return func() {
		_, _ = io.WriteString(s.out, "\r\x1b[K")
		_ = term.Restore(fd, cooked)
	}, nil
}

// setPrompt puts text, which is painted already, before the line being typed.
func (s *Screen) setPrompt(text string) {
	if s.prompt == nil || text == s.promptText {
		return
	}
	s.promptText = text
	s.prompt.SetPrompt(strings.TrimLeft(text+" > ", " "))
	s.write("")
}
