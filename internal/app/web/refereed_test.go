package web

import (
	"sync"
	"testing"

	"github.com/croupier/croupier/internal/app/autoplay"
	"github.com/croupier/croupier/internal/games"
	"github.com/croupier/croupier/peer/game"
)

// amongBots opens the first seat's page, and has the other seats play by themselves.
func amongBots(t *testing.T, b *browser, name string, choices games.Choices, names ...string) (*player, *tab) {
	t.Helper()
	players := sitDown(t, load(t, name), choices, names...)
	var bots sync.WaitGroup
	t.Cleanup(bots.Wait)
	for _, p := range players[1:] {
		bots.Go(func() { _ = autoplay.Auto(t.Context(), p.node, p.game) })
	}
	players[0].sayNext(t)
	return players[0], b.visit(t, players[0].site)
}

func TestBetting(t *testing.T) {
	b := newBrowser(t)
	players := sitDown(t, load(t, "holdem"), games.Choices{Hands: 2}, "ann", "bob")
	players[0].sayNext(t)
	players[1].sayNext(t)
	first, second := opener(t, players)
	p := b.visit(t, first.site)
	p.until(`document.title.startsWith("Your move")`)
	p.count(`.seat [data-key="stack"]`, 2)
	p.count(`.seat [data-key="bet"]`, 2)
	p.count("button.slot", 0)

	p.typeIn(`.amount [type="number"]`, "1")
	p.click(".offer", "Raise")
	p.see(".error", "Give a whole number from")
	p.typeIn(`.amount [type="number"]`, "70")
	p.see(".offer", "70")
	p.click(".offer", "Raise")
	p.see(".log", "raises to 70")
	p.see(`.me [data-key="bet"]`, "70")
	p.until(`!document.title.startsWith("Your move")`)
	second.play(t, "fold")
	p.see(".scores tbody tr", "−")

	second.play(t, "call")
	p.click(".choices .option", "all")
	p.click(".offer", "Raise")
	second.play(t, "call")
	p.see(".felt .final", "ann")
	p.see(".won", " with ") // a win or a tie, as the cards fall
	p.count(".scores tbody tr", 2)
}

func TestTricks(t *testing.T) {
	me, p := amongBots(t, newBrowser(t), "hearts", games.Choices{}, "ann", "bob", "cy", "di")
	p.count(".me .offered", 13)
	for picked := range 3 {
		p.click(`.me .slot[aria-pressed="false"]`, "")
		p.count(`.me [aria-pressed="true"]`, picked+1)
	}
	p.click(".offer.primary", "Pass")
	p.see(".offer", "Play")
	legal := len(me.game.Offers(me.node.View())[0].Choices)
	p.count(".me button.slot", legal)
	p.count(".me .barred", 13-legal)
	p.press(element(".me .offered", ""), 2)
	p.see(".log", "takes the trick")
	p.see(".takes, .last-trick", "")
}

func TestTiles(t *testing.T) {
	_, p := amongBots(t, newBrowser(t), "riichi", games.Choices{Options: game.Options{"window": "0"}}, "ann", "bob", "cy", "di")
	p.click(".standing summary", "")
	for _, call := range []string{"chi", "pon", "kan"} {
		p.click(`.standing [aria-label="`+call+`"] button`, "never")
		p.see(`.standing [aria-label="`+call+`"] [aria-pressed="true"]`, "never")
	}
	p.until(`document.querySelector('.offer[data-key^="pass"]')?.click() || document.querySelector(".me .slot.apart.is-drawn:last-child")`)
	p.press(element(".me .is-drawn", ""), 2)
	p.see(`[aria-label^="your river"] .face.tile`, "")
}
