// Every move that a game does not name. The node judges each, and asks the others where it must.
import { h } from "../dom.js";

/** @typedef {import("./session.js").Session} Session */

/** The value of one of the fields below. @param {string} name */
const field = (name) => /** @type {HTMLInputElement | null} */ (document.querySelector(`.free [name="${name}"]`))?.value ?? "";

/** @param {string} label @param {string} name @param {[value: string | number, text: string][]} options */
const choice = (label, name, options) =>
  h("label", { "data-key": name }, label, h("select", { name }, options.map(([value, text]) => h("option", { value, "data-key": value }, text))));

/** @param {string} label @param {string} name @param {number} value */
const amount = (label, name, value) => h("label", {}, label, h("input", { name, type: "number", min: 1, max: 1024, value }));

/** @param {string} legend @param {import("../dom.js").Children} children */
const group = (legend, ...children) => h("fieldset", {}, h("legend", {}, legend), children);

/** @param {Session} session @param {Control.Status} status */
export function freeMovesView(session, status) {
  const cards = [...session.picked];
  /** @param {string} label @param {() => Control.Move} move */
  const act = (label, move, disabled = false) =>
    h("button", { disabled, onclick: () => session.move("Act", { moves: [move()], head: status.head }) }, label);
  /** @param {string} name */
  const seats = (name) => (field(name) ? [Number(field(name))] : []);
  const top = () => ({ count: Number(field("count")), from: field("from") ? { name: field("from"), owner: 0 } : undefined });
  const deal = (how = {}) => ({ deal: { ...top(), to: seats("to"), ...how } });
  const pass = (later = false) => ({ pass: { cards, to: Number(field("neighbour")), later } });

  /** @type {[number, string][]} */
  const everyone = status.seats.map((seat) => [seat.number, seat.name]);
  const others = everyone.filter(([seat]) => seat !== status.me);
  /** @type {[string, string][]} */
  const piles = status.piles.filter(({ zone }) => zone.owner === 0 && zone.name !== "stock").map(({ zone }) => [zone.name, zone.name]);
  const { decks, moves } = status.game;
  // With several decks, each is shuffled into a zone of its own name.
  const shuffle = () => ({ shuffle: decks.length > 1 ? { deck: field("deck"), into: { name: field("deck"), owner: 0 } } : {} });
  const none = cards.length === 0;

  return h(
    "details",
    { class: "free panel", open: moves.length === 0 && !status.step },
    h("summary", {}, moves.length > 0 ? "Other moves" : "Moves"),
    h(
      "div",
      { class: "groups" },
      group(
        "Top cards",
        amount("Count", "count", 1),
        choice("From", "from", [["", "stock"], ...piles]),
        choice("To", "to", [["", "everyone"], ...everyone]),
        act("Deal", deal),
        act("Deal face up", () => deal({ faceUp: true })),
        act("Deal blind", () => deal({ blind: true })),
        act("Flip", () => ({ flip: top() })),
        act("Peek", () => ({ peek: top() })),
        act("Burn", () => ({ burn: top() })),
      ),
      group(
        none ? "Picked cards (none yet)" : `Picked cards (${cards.length})`,
        choice("Player", "neighbour", others),
        act("Pass", pass, none),
        act("Pass later", () => pass(true), none),
        act("Show to player", () => ({ show: { cards, to: seats("neighbour") } }), none),
        act("Show to all", () => ({ show: { cards, to: [] } }), none),
        act("Discard", () => ({ discard: { cards } }), none),
        act("Discard face down", () => ({ discard: { cards, faceDown: true } }), none),
        act("Take", () => ({ take: { cards } }), none),
      ),
      group(
        "Table",
        decks.length > 1 && choice("Deck", "deck", decks.map((deck) => [deck, deck])),
        act("Shuffle", shuffle),
        act("Reshuffle discards", () => ({ reshuffle: {} })),
        act("Release passes", () => ({ release: {} })),
        act("End hand", () => ({ endHand: {} })),
        amount("Sides", "sides", 6),
        h("button", { onclick: () => session.move("Roll", { sides: Number(field("sides")) }) }, "Roll a die"),
      ),
    ),
  );
}
