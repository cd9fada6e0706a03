package history

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
)

const (
	maxTitleLines  = 50
	maxHeaderBytes = 64 << 10
)

// header is a table's row of column names.
type header struct {
	line, end int // its line, and the offset after it
	comma     rune
	names     []string
	labels    []label
	known     int
}

func (h *header) reader(text []byte) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = h.comma, -1, true
	return r
}

// findHeader returns the line near the top that names the most fields, a seed or
// a hash among them.
func findHeader(text []byte) (best header, ok bool) {
	var at header
	for line := range bytes.Lines(text) {
		at.line, at.end = at.line+1, at.end+len(line)
		if at.line > maxTitleLines {
			break
		}
		if len(line) > maxHeaderBytes {
			continue
		}
		for _, at.comma = range ",;\t|" {
			r := at.reader(line)
			r.LazyQuotes = true
			at.names, _ = r.Read() // a line that is not CSV has no names
			at.labels, at.known = nil, 0
			var named fieldSet
			for _, name := range at.names {
				l := labelOf(name)
				at.labels = append(at.labels, l)
				if l.field != fieldUnknown {
					named, at.known = named|setOf(l.field), at.known+1
				}
			}
			if named&commitmentFields != 0 && at.known > best.known {
				best = at
			}
		}
	}
	return best, best.known > 0
}

// readCSV passes each row to add, and returns the columns that it did not use.
func readCSV(text []byte, add func(*record) error) (ignored []string, err error) {
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	h, ok := findHeader(text)
	if !ok {
		return nil, errors.New("it is not JSON, and no line near the top names a server_seed or server_seed_hash column")
	}
	for i, name := range h.names {
		if name = strings.TrimSpace(name); h.labels[i].field == fieldUnknown && name != "" {
			ignored = append(ignored, name)
		}
	}
	rows := h.reader(text[h.end:])
	// A header typed as "a, b" says that such spaces are not part of a client seed.
	rows.TrimLeadingSpace = h.comma != '\t' && len(h.names) > 1 && strings.HasPrefix(h.names[1], " ")
	for {
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return ignored, nil
		}
		var r record
		if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
			r = record{line: h.line + syntax.StartLine, fault: syntax.Err.Error()}
		} else if h.skips(cells) {
			continue
		} else {
			line, _ := rows.FieldPos(0)
			r = h.record(h.line+line, cells)
		}
		if err := add(&r); err != nil {
			return ignored, err
		}
	}
}

// skips reports an empty row, or the header again in exports that were joined.
func (h *header) skips(cells []string) bool {
	return !slices.ContainsFunc(cells, filled) || slices.EqualFunc(cells, h.names, func(cell, name string) bool {
		return strings.Trim(cell, " \ufeff") == strings.TrimSpace(name)
	})
}

func filled(cell string) bool { return strings.TrimSpace(cell) != "" }

func (h *header) record(line int, cells []string) record {
	r := record{line: line}
	if len(cells) > len(h.labels) {
		if slices.ContainsFunc(cells[len(h.labels):], filled) {
			r.fault = "the row has more cells than the header; put quotes around a cell that holds the separator"
		}
		cells = cells[:len(h.labels)]
	}
	for i, cell := range cells {
		// Any text at all may be a client seed.
		if l := h.labels[i]; l.field != fieldUnknown && cell != "" && (l.field == fieldClient || !blank(cell)) {
			r.set(l, cell)
		}
	}
	return r
}
