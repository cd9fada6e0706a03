// Package audit judges a table from its transcripts, offline and with no key.
//
// Every check of the protocol is package ledger's. This package streams
// transcripts through it, compares several of one table, and describes the
// stocks and hands that come out. Start with [Check] or [Read].
package audit

import (
	"fmt"
	"io"
)

// MaxFiles bounds one audit, which compares each transcript with every other.
const MaxFiles = 64

// A File is a transcript. Its name is only for messages.
type File struct {
	Name string
	io.Reader
}

// Options ask for more than the verdict. The functions are called while the
// files are read, so before the verdict is known; an error from one ends the audit.
type Options struct {
	// Stock gets each stock as it passes, and at the end those that did not.
	Stock func(*Stock) error
	// Hand gets the hands in order, each once its stocks have passed or the
	// record has ended. Until then it and the later hands stay in memory.
	Hand func(*Hand) error
	// OnlyHand, unless it is 0, limits both to one hand.
	OnlyHand int
}

// Read audits one transcript, and gives each, unless it is nil, every hand.
func Read(r io.Reader, each func(*Hand) error) (*Report, error) {
	return Run([]File{{Reader: r}}, Options{Hand: each})
}

// Run audits transcripts of one table. One that was cut or edited is a finding,
// not an error: an error means that a file is no transcript or cannot be read.
func Run(files []File, o Options) (*Report, error) {
	if len(files) == 0 || len(files) > MaxFiles {
		return nil, fmt.Errorf("an audit takes 1 to %d transcripts, not %d", MaxFiles, len(files))
	}
	t, out := &table{outcomes: map[int]outcome{}}, &audience{Options: o}
	for _, f := range files {
		r, err := newReplay(f, out)
		if err != nil {
			return nil, named(f.Name, err)
		}
		if err := t.add(r); err != nil {
			return nil, err
		}
	}
	for r := t.hindmost(); r != nil && out.err == nil; r = t.hindmost() {
		if err := t.step(r); err != nil {
			return nil, named(r.Name, err)
		}
	}
	t.exchange()
	fullest := t.fullest()
	if fullest != nil {
		fullest.story.finish(fullest.ledger)
	}
	if out.err != nil {
		return nil, out.err
	}
	return t.report(fullest), nil
}

func named(name string, err error) error {
	if name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}
