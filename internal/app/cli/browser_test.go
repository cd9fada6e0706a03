package cli_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/croupier/croupier/internal/testing/proctest"
	"github.com/croupier/croupier/internal/testing/testenv"
)

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newBrowser starts a Chromium that can reach nothing but loopback.
func newBrowser(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(time.Minute), chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("disable-component-update", true),
		chromedp.WindowSize(1100, 900))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	browser, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	succeed(t, chromedp.Do(browser))
	return browser
}

// A visitor runs one command, and then uses only its page.
type visitor struct {
	*testing.T
	*proctest.Process
	tab context.Context
}

func visit(t *testing.T, browser context.Context, dir string, args ...string) visitor {
	p, err := proctest.Start(exec.Command("croupier", append(args, "--dir", dir, "--listen", "127.0.0.1:0")...))
	succeed(t, err)
	t.Cleanup(p.Kill)
	succeed(t, p.EndInput())
	link, err := p.Await(`^Play in a browser: (\S+)\n`)
	succeed(t, err)
	tab, stop := chromedp.NewContext(browser)
	t.Cleanup(stop)
	succeed(t, chromedp.Do(tab, chromedp.Navigate(link)))
	return visitor{t, p, tab}
}

func (v visitor) eval(script string) string {
	v.Helper()
	text, err := chromedp.Run(v.tab, chromedp.Evaluate[string]("String(("+script+") || '')"))
	succeed(v.T, err)
	return text
}

// until returns a script's value once it has one.
func (v visitor) until(script string) string {
	v.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if text := v.eval(script); text != "" {
			return text
		}
	}
	v.Fatalf("never true: %s\nThe page says:\n%s\nThe terminal says:\n%s", script, v.eval("document.body.innerText"), v.Output())
	return ""
}

func matching(selector, pattern string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].find(e => new RegExp(%q, 'i').test(e.textContent))", selector, pattern)
}

func (v visitor) see(selector, pattern string) string {
	v.Helper()
	return v.until(matching(selector, pattern) + "?.textContent")
}

// pressing is a script that presses a button, unless the page is holding it.
func pressing(pattern string) string {
	return "(e => e && !e.getAnimations().some(a => a.id === 'hold') && (e.click(), true))(" + matching("button:enabled", pattern) + ")"
}

func (v visitor) press(pattern string) {
	v.Helper()
	v.until(pressing(pattern))
}

func (v visitor) fill(label, value string) {
	v.Helper()
	v.until(fmt.Sprintf(`(e => e && (e.value = %q, ["input", "change"].forEach(kind => e.dispatchEvent(new Event(kind))), true))(%s?.control)`,
		value, matching("label", "^"+label)))
}

func TestThreeNewPlayersNeedNoTerminal(t *testing.T) {
	browser, dir := newBrowser(t), t.TempDir()
	t.Parallel()
	start := func(folder string) visitor {
		return visit(t, browser, filepath.Join(dir, folder), "web", "--no-browser")
	}
	ann, bob, cy := start("a"), start("b"), start("c")

	ann.fill("Your name", "you")
	ann.fill("Hands", "1")
	ann.fill("stack", "345")
	ann.fill("Clock", "3000")
	ann.fill("Drop after", "2400")
	ann.press("^Host$")
	ann.see(".error", `your name "you" could be taken`)
	ann.fill("Your name", "<b>Ann")
	ann.press("^Host$")
	invite := ann.see(".invite", ".")

	bob.fill("Your name", "Bob")
	bob.fill("Invite", invite[1:])
	bob.press("^Join$")
	bob.see(".error", "mistyped")
	bob.fill("Invite", "croupier join "+invite)
	bob.press("^Join$")
	bob.see("h2", `Waiting for players \(2 of 3\)`)
	bob.press("Leave the lobby")
	ann.see(".news", "Bob left")
	bob.press("^Join$")
	cy.fill("Your name", "Cy")
	cy.fill("Invite", invite)
	cy.press("^Join$")

	words := ann.see(".words", ".")
	for _, v := range []visitor{ann, bob, cy} {
		v.see("li", "<b>Ann")
		v.see("li", "stack=345")
		v.see("li", "clock of 50m")
		v.see("li", "reached for 40m")
		if own := v.see(".words", "."); own != words {
			t.Fatalf("the check words are %q and %q", words, own)
		}
		v.press("Same words")
	}
	for _, v := range []visitor{ann, bob, cy} {
		v.see("header", "Hand 1")
		v.see(".clock", `^\d\d:\d\d$`)
	}

	// A newcomer asks from the start page, and every player sees the newcomer's words.
	di := start("d")
	bob.press("^Invite a player$")
	di.fill("Your name", "Di")
	di.fill("Invite", bob.see(".invitation code", "."))
	di.press("^Join$")
	di.press("^Ask to join$")
	words = di.until(`document.querySelector(".words").firstChild.textContent`)
	for _, v := range []visitor{ann, bob, cy} {
		v.see(".question .words", words)
		v.press("^Allow$")
	}
	di.see(".obstacle", "dealt in at the next hand")

	// A player whose program has stopped resumes from the start page.
	cy.Kill()
	cy = start("c")
	cy.press("^Resume$")
	for deadline := time.Now().Add(time.Minute); ann.eval(matching("header", "Finished")) == "" && time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		for _, v := range []visitor{ann, bob, cy} {
			v.eval(pressing("^(Fold|Next|Close|Finish)"))
		}
	}
	scores := ann.see(".final", "Bob")
	if other := cy.see(".final", "Bob"); other != scores {
		t.Errorf("the final scores are %q and %q", scores, other)
	}

	bob.press("^Tables$")
	bob.see(".listing", "holdem with <b>Ann.*clean")
	bob.until(matching(".listing button", "Audit") + ".click() || true")
	bob.see(".start", "Verdict: clean. 1 hand")
	bob.press("^Back$")
	bob.press("^Quit")
	succeed(t, bob.Exits(0))
}

func TestThePageOfHostShowsEachLobby(t *testing.T) {
	browser, dir := newBrowser(t), t.TempDir()
	t.Parallel()
	ann := visit(t, browser, filepath.Join(dir, "ann"), "host", "--web", "--game", "free", "--players", "2", "--method", "oblivious")
	bob, err := proctest.Start(exec.Command("croupier", "join", ann.see(".invite", "."), "--dir", filepath.Join(dir, "bob"), "--listen", "127.0.0.1:0", "--yes"))
	succeed(t, err)
	t.Cleanup(bob.Kill)
	ann.see(".start .notice", "every card becomes public")
	ann.press("Same words")
	_, err = bob.Await("Hand 1")
	succeed(t, err)

	succeed(t, bob.Type("again"))
	ann.see(".notice", "A new table is being set up")
	ann.press("^Tables$")
	ann.see(".listing", "free with ann, bob.*clean")
	ann.press("^Decline$")
	ann.see(".error", "No new table: you declined")
	if notice := ann.eval(matching(".notice", "being set up")); notice != "" {
		t.Error("the page still says that a table is being set up")
	}
}
