package tenhoucmd

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/croupier/croupier/internal/safetext"
)

// jsonPrefix opens an object with the file's name. JSON lets some characters
// through that act on a terminal, so those are escaped as well.
func jsonPrefix(file string) string {
	quoted, _ := json.Marshal(file) // a string cannot fail
	var b strings.Builder
	b.WriteString(`{"file":`)
	for _, r := range string(quoted) {
		if r < 0x7f || safetext.Plain(string(r)) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}

// appendJSON continues the object that jsonPrefix opened with the fields of v.
func appendJSON[T any](line []byte, v T) []byte {
	b := bytes.NewBuffer(line)
	if err := json.NewEncoder(b).Encode(&v); err != nil {
		panic(err) // the types hold only numbers and text
	}
	b.Bytes()[len(line)] = ','
	return b.Bytes()
}
