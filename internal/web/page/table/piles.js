// Draws zones of cards.
import { face } from "../art/faces.js";
import { classes, h } from "../dom.js";
import { fits, play } from "./offers.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./lasthand.js").Scene} Scene */

/** A longer row of cards overlaps. */
const spreadUpTo = 6;
/** On a narrow screen, a longer pile shows its top cards until it is spread out. */
const foldAbove = 10;

/** @param {Control.Pile} pile */
export const isHand = ({ zone }) => zone.name === "hand" && zone.owner !== 0;

/** Whether a pile is drawn as one stack, with any cards that this seat knows beside it. @param {Control.Pile} pile */
export function isStack(pile) {
  if (pile.stock) return true;
  if (pile.zone.owner === 0) return pile.cards.every((card) => !card.faceUp);
  return !isHand(pile) && pile.cards.length > spreadUpTo && pile.cards.every((card) => !card.name);
}

/**
 * @param {Session} session
 * @param {Scene} status
 * @param {Control.Pile} pile
 */
export function pileView(session, status, pile) {
  const { zone, cards } = pile;
  const [mine, hand, stacked] = [zone.owner === status.me, isHand(pile), isStack(pile)];
  const offered = new Set(status.offers.flatMap((offer) => offer.choices.map((card) => card.id)));
  const distinct = (/** @type {Control.Card} */ card) => card.name !== "" || offered.has(card.id);
  let shown = cards;
  if (stacked) shown = cards.filter(distinct);
  else if (hand) shown = mine ? status.held : cards.toSorted((a, b) => Number(distinct(a)) - Number(distinct(b)));

  const long = shown.length > spreadUpTo;
  const foldable = !hand && !session.tiles && shown.length > foldAbove && !shown.some((card) => offered.has(card.id));
  const key = `${zone.name}:${zone.owner}`;
  const spread = session.spread.has(key);
  const owner = zone.owner ? `${mine ? "your" : status.seats[zone.owner - 1].name + "’s"} ` : "";
  const players = zone.owner === 0 && !stacked && !long ? playedBy(session, status, zone) : undefined;

  return h(
    "div",
    {
      class: classes("pile", hand && "hand", foldable && !spread && "gathered"),
      "data-key": key,
      role: "group",
      "aria-label": `${owner}${zone.name}, ${cards.length} ${cards.length === 1 ? "card" : "cards"}`,
    },
    h(
      "div",
      { class: classes("row", long && "long", !mine && !stacked && !shown.some(distinct) && "unseen"), "--count": shown.length, onkeydown: walk },
      stacked && shown.length < cards.length && h("span", { class: classes("stack", cards.length > 2 && "deep") }, face("", session.tiles)),
      shown.map((card) => cardView(session, status, card, { zone, offered: offered.has(card.id), player: players?.get(card.id) })),
    ),
    (!hand || (long && !mine)) &&
      h(
        "div",
        { class: "caption" },
        h("span", { "aria-hidden": "true" }, !hand && h("bdi", {}, zone.name), " ", (stacked || long) && h("b", {}, cards.length)),
        foldable && h("button", { class: "unfold", onclick: () => session.toggle(session.spread, key) }, spread ? "less" : "all"),
      ),
  );
}

/**
 * The name of whoever put each card on a pile, as far as the history tells.
 * @param {Session} session
 * @param {Scene} status
 * @param {Control.Zone} zone
 */
function playedBy(session, status, zone) {
  /** @type {Map<string, string | undefined>} */
  const names = new Map();
  for (const entry of session.thisHand()) {
    for (const { card, from, to } of entry.cards) {
      if (to.name === zone.name && to.owner === 0) names.set(card.id, status.seats[from.owner - 1]?.name);
    }
  }
  return names;
}

/**
 * @param {Session} session
 * @param {Scene} status
 * @param {Control.Card} card
 * @param {{zone: Control.Zone, offered: boolean, player?: string}} place
 */
function cardView(session, status, card, { zone, offered, player }) {
  const mine = zone.owner === status.me;
  const pickable = !status.past && (mine || (zone.owner === 0 && card.faceUp));
  const note = whoSees(status, card, mine);
  const content = [
    face(card.name, session.tiles),
    !card.name && (mine || offered) && h("span", { class: "spoken" }, "face-down card"),
    note && h("span", { class: "eye", role: "img", "aria-label": note, title: note }),
    player && h("bdi", { class: "player" }, player),
  ];
  if (!pickable && !offered) return h("span", { class: "slot", "data-key": card.id }, content);

  const playAlone = () => {
    const usual = status.offers.find((offer) => fits(offer, [card.id]));
    if (usual && usual.targets.length < 2) play(session, usual, [card.id], usual.targets[0]);
  };
  return h(
    "button",
    {
      class: classes("slot", offered && "offered"),
      "data-key": card.id,
      "aria-pressed": String(session.picked.has(card.id)),
      onclick: () => session.toggle(session.picked, card.id),
      ondblclick: playAlone,
    },
    content,
  );
}

/**
 * Says who sees a card, where its place suggests otherwise.
 * @param {Scene} status
 * @param {Control.Card} card
 * @param {boolean} mine
 */
function whoSees(status, card, mine) {
  const others = card.seenBy.filter((seat) => seat !== status.me);
  const names = (/** @type {number[]} */ seats) => seats.map((seat) => (seat === status.me ? "you" : status.seats[seat - 1].name)).join(", ");
  if (status.past) return "";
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
