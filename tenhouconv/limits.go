package tenhouconv

import (
	"errors"
	"fmt"
)

// Limits on input, counted after decompression. A real game takes about 15 KB.
const (
	MaxBytes     int64 = 4 << 30   // one input, unless WithMaxBytes says otherwise
	MaxHandBytes       = 1 << 20   // from one INIT tag to the next
	MaxTagBytes        = 128 << 10 // one tag or comment
)

// ErrTooLarge is wrapped by the error for input past a limit.
var ErrTooLarge = errors.New("too large")

// An Option changes how input is read.
type Option func(*settings)

type settings struct{ maxBytes int64 }

// WithMaxBytes replaces [MaxBytes].
func WithMaxBytes(n int64) Option { return func(s *settings) { s.maxBytes = n } }

func tooLarge(what string, limit int64) error {
	unit := "bytes"
	for _, larger := range []string{"KiB", "MiB", "GiB"} {
		if limit < 1024 || limit%1024 != 0 {
			break
		}
		limit, unit = limit/1024, larger
	}
	return fmt.Errorf("%w: %s is over the limit of %d %s", ErrTooLarge, what, limit, unit)
}
