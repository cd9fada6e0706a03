// The list of hands with their marks, and the one that is open.
import { areTiles, face } from "../art/faces.js";
import { h } from "../dom.js";
import { prose } from "../prose.js";
import { rowView } from "../row.js";
import { trailView } from "./trail.js";

/** @typedef {import("./record.js").AuditRecord} AuditRecord */

const perPage = 12;

/** @typedef {Audited.Mark | "voided"} Label */

/** @type {Record<Label, string>} */
const meanings = {
  passed: "Every shuffle and every card dealt has been checked, and every player has signed so.",
  voided: "It was dealt fairly, but a player left or was dropped, so it has no winner. That convicts nobody.",
  provisional: "Its checks are not complete yet, so its result could still fall.",
  void: "The table stopped before this hand passed its audit. Its result should not count.",
  cheated: "A player was caught cheating in this hand. Its result should not count.",
  unplayed: "No card was dealt in it.",
};
/** @type {Record<Label, string>} */
const signs = { passed: "✓", voided: "–", provisional: "…", void: "–", cheated: "✗", unplayed: "–" };

export class HandBrowser {
  /** The hand that the player has picked, or 0. */
  #picked = 0;
  /** @type {Awaited<ReturnType<AuditRecord["hand"]>> & {summary: Audited.Summary} | undefined} */
  #hand;
  /** @type {Audited.Card | undefined} */
  #card;
  #error = "";
  #wanted = "";

  /**
   * @param {(hand: number) => Promise<AuditRecord>} open gives a record that is up to date for a hand
   * @param {() => void} redraw
   */
  constructor(open, redraw) {
    this.open = open;
    this.redraw = redraw;
  }

  /** @param {number} number @param {string} wanted */
  async #load(number, wanted) {
    this.#wanted = wanted;
    this.#hand = undefined;
    this.#error = "";
    this.redraw();
    try {
      const record = await this.open(number);
      const hand = await record.hand(number);
      if (wanted !== this.#wanted) return;
      this.#hand = { ...hand, summary: record.summary };
      const opened = hand.piles.flatMap((pile) => pile.cards).filter((card) => card.name && hand.stocks.get(card.stock)?.shuffles.length);
      this.#card = opened.find((card) => card.seenBy.length > 0) ?? opened[0];
    } catch (error) {
      if (wanted === this.#wanted) this.#error = /** @type {Error} */ (error).message;
    }
    this.redraw();
  }

  /**
   * @param {Pick<Audited.Summary, "marks" | "voided">} hands
   * @param {Audited.Line[]} [inPlay] the story of the last hand, if that is still going on
   */
  view({ marks, voided }, inPlay) {
    if (marks.length === 0) return h("p", { class: "panel" }, "No hand has been played.");
    const number = this.#picked || (inPlay ? marks.length : marks.indexOf("cheated") + 1 || marks.lastIndexOf("passed") + 1 || marks.length);
    /** @type {Label[]} */
    const labels = [...marks];
    for (const hand of voided) if (marks[hand - 1] === "passed") labels[hand - 1] = "voided";
    const label = labels[number - 1];
    const live = number === marks.length && inPlay;
    const wanted = `${number} ${marks[number - 1]}`;
    if (!live && wanted !== this.#wanted) this.#load(number, wanted);
    const body = () => {
      if (live) return [h("p", { class: "hint" }, "This hand is in play. Pick an earlier one to check it."), storyView(live, true)];
      if (this.#error) return h("p", { class: "error", role: "alert" }, this.#error, " ", h("button", { onclick: () => this.#load(number, wanted) }, "Try again"));
      return this.#hand ? this.#handView(number, this.#hand, this.#hand.summary) : h("p", {}, "Checking…");
    };
    return [
      this.#listView(labels, number, Boolean(inPlay)),
      h("section", { class: "deal panel" }, h("h2", {}, `Hand ${number}: `, h("span", { class: `mark ${label}` }, label)), h("p", {}, meanings[label]), body()),
    ];
  }

  /** @param {Label[]} marks @param {number} current @param {boolean} playing */
  #listView(marks, current, playing) {
    /** @param {number} number */
    const go = (number) => {
      // To pick the hand in play is to follow the play.
      this.#picked = playing && number >= marks.length ? 0 : Math.max(1, Math.min(marks.length, Math.trunc(number) || 1));
      this.redraw();
    };
    /** @param {{target: HTMLInputElement}} event */
    const jump = ({ target }) => {
      if (target.value) go(target.valueAsNumber);
      target.value = "";
    };
    const start = Math.floor((current - 1) / perPage) * perPage;
    const tally = Object.keys(meanings).map((kind) => ({ kind, count: marks.filter((mark) => mark === kind).length }));
    return h(
      "section",
      { class: "hands panel" },
      h("h2", {}, "Hands: ", tally.filter(({ count }) => count > 0).map(({ kind, count }) => `${count} ${kind}`).join(", ")),
      h(
        "div",
        { class: "chips" },
        marks.slice(start, start + perPage).map((mark, i) => {
          const number = start + i + 1;
          const attributes = { class: `chip ${mark}`, "data-key": number, "aria-current": number === current && "true", onclick: () => go(number) };
          return h("button", attributes, h("b", {}, number), " ", h("span", {}, h("span", { "aria-hidden": "true" }, signs[mark], " "), mark));
        }),
      ),
      marks.length > perPage &&
        h(
          "div",
          { class: "pager" },
          h("button", { disabled: start === 0, onclick: () => go(start - perPage + 1) }, "Earlier"),
          h("button", { disabled: start + perPage >= marks.length, onclick: () => go(start + perPage + 1) }, "Later"),
          h("label", {}, "Go to hand ", h("input", { type: "number", min: 1, max: marks.length, onchange: jump })),
        ),
    );
  }

  /** @param {number} number @param {Awaited<ReturnType<AuditRecord["hand"]>>} hand @param {Audited.Summary} summary */
  #handView(number, { story, piles, stocks, result }, { seats, decks }) {
    const tiles = areTiles(Object.values(decks).flat());
    /** @param {Audited.Card} card */
    const cardView = (card) => {
      const opened = stocks.get(card.stock);
      const name = opened?.layout[card.position] || card.name;
      if (!name || !opened?.shuffles.length) return h("span", { class: "slot" }, face(name, tiles));
      const pick = () => {
        this.#card = card;
        this.redraw();
        document.querySelector(".subject")?.scrollIntoView({ block: "nearest" });
      };
      return h("button", { class: "slot", "aria-pressed": String(card === this.#card), onclick: pick }, face(name, tiles));
    };
    const stock = this.#card && stocks.get(this.#card.stock);
    return [
      result.length > 0 && h("p", { class: "outcome" }, prose(result.join(" "))),
      piles.length > 0 && h("p", { class: "hint" }, stock ? "Pick any card to see its trail." : stocks.size === 0 && "Its shuffles were not opened, so a card that was never shown stays face down."),
      piles.length > 0 &&
        h(
          "div",
          { class: `dealt ${tiles ? "tiles" : ""}`, "data-key": `dealt ${number}` },
          piles.map(({ name, cards }) =>
            h("div", { class: "pile", role: "group", "aria-label": name }, rowView({ class: "row" }, cards.map(cardView)), h("div", { class: "caption" }, h("span", {}, prose(name)))),
          ),
        ),
      this.#card && stock && trailView(stock, this.#card, seats.map((seat) => seat.name), tiles),
      storyView(story, !stock),
    ];
  }
}

/** @param {Audited.Line[]} story @param {boolean} open */
function storyView(story, open) {
  return h("details", { class: "story", open }, h("summary", {}, "What happened"), h("ol", {}, story.map(({ action, text }) => h("li", { value: action }, prose(text)))));
}
