// Package evenings holds only tests: a seeded simulation, on the real machines and
// journals, of sealed tables at which honest and dishonest players come, go, crash,
// lose sight of each other and are dropped.
package evenings
