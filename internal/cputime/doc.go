// Package cputime reports CPU time in benchmarks, on Unix.
package cputime
