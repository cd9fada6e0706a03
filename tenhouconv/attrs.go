package tenhouconv

import (
	"bytes"
	"fmt"
	"html"
)

// These methods keep their first fault in t.err and then return harmless
// values, so that a caller can read a whole tag and check once.

// listBuffer has room for the longest list that any attribute may hold.
type listBuffer [64]int

func (t *tag) failf(format string, args ...any) {
	if t.err == nil {
		t.err = fmt.Errorf("%.20s: %s", t.name, fmt.Sprintf(format, args...))
	}
}

// value finds an attribute. Only those that are read must be unambiguous:
// real logs repeat owari.
func (t *tag) value(name string) (value []byte, found bool) {
	for i := range t.attrs {
		a := &t.attrs[i]
		if !sameName(a.name, name) {
			continue
		}
		if found && !bytes.Equal(value, a.value) {
			t.failf("%s is given twice, with different values", name)
		}
		value, found = a.value, true
	}
	if bytes.IndexByte(value, '&') >= 0 {
		value = []byte(html.UnescapeString(string(value)))
	}
	return value, found
}

// list reads from fewest to most numbers, each from 0 to highest. On a fault it
// returns the fewest zeros.
func (t *tag) list(buf *listBuffer, name string, fewest, most, highest int) []int {
	value, found := t.value(name)
	n, ok := parseList(buf, value)
	switch {
	case !found && fewest > 0:
		t.failf("%s is missing", name)
	case !ok:
		t.failf("%s=%.60q is not a list of up to %d whole numbers", name, value, most)
	case n != fewest && fewest == most:
		t.failf("%s has %d numbers, not %d", name, n, most)
	case n < fewest || n > most:
		t.failf("%s has %d numbers, not %d to %d", name, n, fewest, most)
	}
	for _, v := range buf[:n] {
		if v > highest {
			t.failf("%s has %d, but the highest possible is %d", name, v, highest)
		}
	}
	if t.err != nil {
		clear(buf[:fewest])
		return buf[:fewest]
	}
	return buf[:n]
}

func (t *tag) number(buf *listBuffer, name string, highest int) int {
	return t.list(buf, name, 1, 1, highest)[0]
}

// maxNumber is the most that nine digits can say. It fits any int.
const maxNumber = 999_999_999

func parseList(buf *listBuffer, b []byte) (n int, ok bool) {
	i := skipSpace(b, 0)
	if i == len(b) {
		return 0, true
	}
	for n < len(buf) {
		start, v := i, 0
		for ; i < len(b) && isDigit(b[i]); i++ {
			v = v*10 + int(b[i]-'0')
		}
		if i == start || i-start > 9 {
			break
		}
		buf[n] = v
		n++
		if i = skipSpace(b, i); i == len(b) {
			return n, true
		}
		if b[i] != ',' {
			break
		}
		i = skipSpace(b, i+1)
	}
	return 0, false
}
