package tablefile

import (
	"testing"
	"time"
)

func TestParseWait(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"": 0, "0": 0, "OFF": 0, "45": 45 * time.Second, " 2 M ": 2 * time.Minute, "1m30s": 90 * time.Second, "24h": 24 * time.Hour,
		"30 seconds": 30 * time.Second, "1 min 30 sec": 90 * time.Second, "1 Hour": time.Hour, "1500ms": 1500 * time.Millisecond,
	} {
		if got, err := ParseWait(text); got != want || err != nil {
			t.Errorf("%q gives %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"-1", "soon", "1 30", "1:30", "2 months", "1.5", "500ms", "25h", "1.0001s", "99999999999999999999"} {
		if got, err := ParseWait(text); err == nil {
			t.Errorf("%q gives %v", text, got)
		}
	}
}
