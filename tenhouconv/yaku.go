package tenhouconv

import "strconv"

// Yaku is one scoring element of a win, dora included.
type Yaku struct {
	ID   int    `json:"id"` // Tenhou's
	Name string `json:"name"`
	Han  int    `json:"han"` // 1 for each yakuman; may be 0 for ura dora
}

var yakuNames = [...]string{
	0: "menzen tsumo", "riichi", "ippatsu", "chankan", "rinshan kaihou",
	5: "haitei raoyue", "houtei raoyui", "pinfu", "tanyao", "iipeikou",
	10: "jikaze ton", "jikaze nan", "jikaze shaa", "jikaze pei",
	14: "bakaze ton", "bakaze nan", "bakaze shaa", "bakaze pei",
	18: "haku", "hatsu", "chun",
	21: "double riichi", "chiitoitsu", "chanta", "ittsuu", "sanshoku doujun", "sanshoku doukou",
	27: "sankantsu", "toitoi", "sanankou", "shousangen", "honroutou",
	32: "ryanpeikou", "junchan", "honitsu", "chinitsu", "renhou",
	37: "tenhou", "chiihou", "daisangen", "suuankou", "suuankou tanki", "tsuuiisou", "ryuuiisou",
	44: "chinroutou", "chuuren poutou", "junsei chuuren poutou", "kokushi musou", "kokushi musou juusanmen",
	49: "daisuushii", "shousuushii", "suukantsu",
	52: "dora", "ura dora", "aka dora",
}

// newYaku takes ids that Tenhou may add later, since a record only copies them.
func newYaku(id, han int) Yaku {
	if id >= len(yakuNames) {
		return Yaku{id, "yaku " + strconv.Itoa(id), han}
	}
	return Yaku{id, yakuNames[id], han}
}

func (r *reader) readYaku() (yaku []Yaku, yakuman bool) {
	const highest = 999
	t := &r.tag
	if ids := t.list(&r.numbers, attrYakuman, 0, len(r.numbers), highest); len(ids) > 0 {
		for _, id := range ids {
			yaku = append(yaku, newYaku(id, 1))
		}
		return yaku, true
	}
	pairs := t.list(&r.numbers, attrYaku, 2, len(r.numbers), highest)
	if len(pairs)%2 != 0 {
		t.failf("yaku has %d numbers, but they come in pairs of id and han", len(pairs))
	}
	yaku = make([]Yaku, len(pairs)/2)
	for i := range yaku {
		yaku[i] = newYaku(pairs[2*i], pairs[2*i+1])
	}
	return yaku, false
}
