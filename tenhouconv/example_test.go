package tenhouconv_test

import (
	"fmt"
	"strings"

	"github.com/croupier/croupier/tenhouconv"
)

func ExampleWins() {
	const log = `
		<INIT seed="1,0,0,2,3,108" oya="1"/>
		<AGARI who="2" fromWho="2" hai="4,8,12,48,52,56,76,80,84,92,96,100,40,41" machi="4"
			ten="20,5200,0" yaku="0,1,7,1,8,1,54,1" doraHai="108"/>`

	for win, err := range tenhouconv.Wins(strings.NewReader(log)) {
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(win.Round, "won on", win.WinningTile, "with", win.Yaku[1].Name)
		fmt.Println(win)
	}
	// Output:
	// East 2 won on 2m with pinfu
	// 31 32 0 1 20 4 5200 2 14 2 3 4 14 10 16 22 23 24 26 27 28 12 12 0 4 0 1 7 1 8 1 54 1 1 31 0
}

func ExampleCheckWalls() {
	const log = `<mjloggm ver="2.3">
		<INIT seed="0,0,0,4,4,12" oya="0"
			hai0="11,13,45,52,56,68,74,86,101,110,120,125,131"
			hai1="5,24,35,39,60,83,85,100,108,112,124,126,127"
			hai2="14,23,25,26,32,34,38,49,57,71,78,106,117"
			hai3="4,30,43,44,53,54,62,82,87,92,105,114,128"
			shuffle="mt19937ar,E84BC230,31BB36B0,FD80AA6E,AFC12571,BB4D2A8B,6CD43B97,6B2E824E,01E693BE"/>
		<T6/>
	</mjloggm>`
	forged := strings.Replace(log, "<T6/>", "<T16/>", 1)

	for check, err := range tenhouconv.CheckWalls(strings.NewReader(log + forged)) {
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(check)
	}
	// Output:
	// match, 1 hand
	// mismatch in hand 1 (East 1, 0 honba), draw 1 by player 0: the log has tile 16 (red 5m), the seed gives tile 6 (2m)
}
