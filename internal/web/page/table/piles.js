// Draws zones of cards.
import { face } from "../art/faces.js";
import { h } from "../dom.js";
import { fits, play } from "./offers.js";

/** @typedef {import("./session.js").Session} Session */

/** A longer row of cards overlaps. */
const spreadUpTo = 6;

/**
 * @param {Session} session
 * @param {Control.Status} status
 * @param {Control.Pile} pile
 */
export function pileView(session, status, { zone, cards, stock }) {
  const mine = zone.owner === status.me;
  const isHand = zone.name === "hand" && zone.owner !== 0;
  const offered = new Set(status.offers.flatMap((offer) => offer.choices.map((card) => card.id)));
  const stands = (/** @type {Control.Card} */ card) => card.name !== "" || offered.has(card.id);
  // A stock is one stack, with any cards that this seat knows beside it.
  const stacked = stock || (!isHand && cards.length > spreadUpTo && !cards.some(stands)) || (zone.owner === 0 && !cards.some(stands));
  const shown = stacked ? cards.filter(stands) : mine && isHand ? status.held : cards;
  const hidden = !shown.some(stands) && !mine;
  const owner = zone.owner ? `${mine ? "your" : status.seats[zone.owner - 1].name + "’s"} ` : "";

  return h(
    "div",
    {
      class: `pile ${isHand ? "hand" : ""}`,
      "data-key": zone.name,
      role: "group",
      "aria-label": `${owner}${zone.name}, ${cards.length} ${cards.length === 1 ? "card" : "cards"}`,
    },
    h(
      "div",
      { class: `row ${hidden ? "hidden" : shown.length > spreadUpTo ? "long" : ""}`, "--count": shown.length, onkeydown: walk },
      stacked && h("span", { class: `stack ${cards.length > 2 ? "deep" : ""}` }, face("", session.tiles)),
      shown.map((card) =>
        cardView(session, status, card, { mine, offered: offered.has(card.id), pickable: mine || (zone.owner === 0 && card.faceUp) }),
      ),
    ),
    (!isHand || (hidden && cards.length > spreadUpTo)) &&
      h("div", { class: "caption", "aria-hidden": "true" }, !isHand && h("bdi", {}, zone.name), (stacked || shown.length > spreadUpTo) && h("b", {}, cards.length)),
  );
}

/**
 * @param {Session} session
 * @param {Control.Status} status
 * @param {Control.Card} card
 * @param {{mine: boolean, offered: boolean, pickable: boolean}} role
 */
function cardView(session, status, card, { mine, offered, pickable }) {
  const note = whoSees(status, card, mine);
  const content = [
    face(card.name, session.tiles),
    !card.name && (mine || offered) && h("span", { class: "spoken" }, "face-down card"),
    note && h("span", { class: "eye", role: "img", "aria-label": note, title: note }),
  ];
  if (!pickable && !offered) return h("span", { class: "slot", "data-key": card.id }, content);

  const playAlone = () => {
    const [only, ...others] = status.offers.filter((offer) => fits(offer, [card.id]));
    if (only && others.length === 0 && only.targets.length < 2) play(session, only, [card.id], only.targets[0]);
  };
  return h(
    "button",
    {
      class: `slot ${offered ? "offered" : ""}`,
      "data-key": card.id,
      "aria-pressed": String(session.picked.has(card.id)),
      onclick: () => session.toggle(card.id),
      ondblclick: playAlone,
    },
    content,
  );
}

/**
 * Says who sees a card, where its place suggests otherwise.
 * @param {Control.Status} status
 * @param {Control.Card} card
 * @param {boolean} mine
 */
function whoSees(status, card, mine) {
  const others = card.seenBy.filter((seat) => seat !== status.me);
  const names = (/** @type {number[]} */ seats) => seats.map((seat) => (seat === status.me ? "you" : status.seats[seat - 1].name)).join(", ");
  if (card.faceUp) return status.held.some(({ id }) => id === card.id) ? "seen by everyone" : "";
  if (mine) return others.length > 0 ? `seen by ${names(others)}` : "";
  return card.name ? `face down, seen by ${names(card.seenBy)}` : "";
}

/** Arrow keys go along a row. @param {KeyboardEvent} event */
function walk(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  const buttons = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("button")];
  const at = buttons.findIndex((button) => button === event.target);
  buttons.at((at + step) % buttons.length)?.focus();
  event.preventDefault();
}
