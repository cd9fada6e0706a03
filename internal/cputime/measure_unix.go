//go:build unix

package cputime

import (
	"syscall"
	"testing"
	"time"
)

// Measure benchmarks step, which does count of the named thing, and reports
// the CPU time of the whole process for each.
func Measure(b *testing.B, thing string, count int, step func()) {
	used := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	b.ReportAllocs()
	before := used()
	for b.Loop() {
		step()
	}
	b.ReportMetric(float64((used()-before).Microseconds())/float64(count*b.N), "cpu-µs/"+thing)
}
