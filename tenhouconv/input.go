package tenhouconv

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// input is a window that slides over the decompressed text.
type input struct {
	buf []byte // the window
	pos int    // the first byte of buf not yet consumed
	end error  // why nothing follows buf: io.EOF, a read error, or nil if more may

	offset    int64 // of buf[0] in the text
	lines     int   // line feeds before buf[0]
	lineStart int64 // offset of the line that holds buf[0]

	text     io.Reader
	maxBytes int64
	raw      *bufio.Reader
	gzip     *gzip.Reader
}

func newInput() input {
	return input{buf: make([]byte, 0, MaxTagBytes), raw: bufio.NewReaderSize(nil, 32<<10), gzip: new(gzip.Reader)}
}

func (in *input) reset(r io.Reader, maxBytes int64) {
	*in = input{buf: in.buf[:0], raw: in.raw, gzip: in.gzip, maxBytes: maxBytes}
	in.raw.Reset(r)
	r = in.raw
	magic, err := in.raw.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		in.end = err
	}
	if string(magic) == "\x1f\x8b" {
		if err := in.gzip.Reset(in.raw); err != nil {
			in.end = fmt.Errorf("the gzip header is damaged: %w", err)
		}
		r = in.gzip
	}
	in.text = transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// slide drops what is consumed and fills the window. A whole game fits in it,
// so a wrong checksum is found before anything is made of the damaged text.
func (in *input) slide() {
	in.lines, in.lineStart = in.lineAt(in.pos)
	in.offset += int64(in.pos)
	n := copy(in.buf, in.buf[in.pos:])
	in.buf, in.pos = in.buf[:cap(in.buf)], 0
	for n < len(in.buf) && in.end == nil {
		var read int
		read, in.end = in.text.Read(in.buf[n:])
		n += read
	}
	switch {
	case in.offset+int64(n) > in.maxBytes:
		n, in.end = int(max(0, in.maxBytes-in.offset)), tooLarge("the input", in.maxBytes)
	case in.end == nil, errors.Is(in.end, io.EOF):
	case errors.Is(in.end, io.ErrUnexpectedEOF):
		in.end = fmt.Errorf("the data is cut short: %w", in.end)
	case errors.Is(in.end, gzip.ErrHeader):
		in.end = fmt.Errorf("other data follows the compressed log: %w", in.end)
	default:
		n, in.end = 0, fmt.Errorf("the data cannot be read: %w", in.end)
	}
	in.buf = in.buf[:n]
}

// lineAt counts the line feeds before buf[i] and finds the start of its line.
func (in *input) lineAt(i int) (lines int, start int64) {
	feeds := bytes.Count(in.buf[:i], []byte{'\n'})
	if feeds == 0 {
		return in.lines, in.lineStart
	}
	return in.lines + feeds, in.offset + int64(bytes.LastIndexByte(in.buf[:i], '\n')) + 1
}

func (in *input) place(i int) (line, column int) {
	lines, start := in.lineAt(i)
	return lines + 1, int(in.offset+int64(i)-start) + 1
}
