// A hand may be cleared away the moment that it ends, too soon for anyone to see a showdown.
// So until the next is dealt, the page lays it out again from the history.

/** @typedef {Control.Status & {past?: number}} Scene What the felt shows; past is the number of a hand that is over. */

/** @param {Control.Zone} zone */
export const zoneKey = ({ name, owner }) => `${name}:${owner}`;

/** @param {string} id a card's */
export const stockOf = (id) => Number(id.split(".")[0]);

/**
 * @param {import("./session.js").Session} session
 * @param {Control.Status} status
 * @returns {Scene}
 */
export function sceneOf(session, status) {
  if (status.piles.some((pile) => !pile.stock)) return status;
  const past = session.events.findLast(({ entry }) => entry && entry.against.length === 0 && entry.cards.length > 0)?.entry?.hand;
  if (!past || (past === status.hand && status.state === "STATE_PLAYING")) return status;

  const piles = replay(session.entriesOf(past));
  // The dealer and the rest are by now the next hand's, and the old ones are known only if the page saw them.
  const then = session.lastDealt?.hand === past ? session.lastDealt : undefined;
  const hand = piles.find(({ zone }) => zone.name === "hand" && zone.owner === status.me)?.cards ?? [];
  const rank = (/** @type {Control.Card} */ card) => then?.held.findIndex(({ id }) => id === card.id) ?? 0;
  return {
    ...status,
    past,
    piles,
    held: hand.toSorted((a, b) => rank(a) - rank(b)),
    stocks: then?.stocks ?? [],
    dealer: then?.dealer ?? 0,
    board: then?.board ?? (status.board && { ...status.board, facts: [], groups: [] }),
    seats: status.seats.map((seat, i) => ({ ...seat, folded: then?.seats.at(i)?.folded ?? false })),
  };
}

/** The piles as they lay just before the hand was cleared away. @param {Control.Entry[]} entries */
function replay(entries) {
  /** @type {Map<string, Control.Touch>} */
  const latest = new Map();
  for (const { cards, moves } of entries) {
    for (const touch of cards) {
      if (zoneKey(touch.from) !== zoneKey(touch.to)) latest.delete(touch.card.id);
      latest.set(touch.card.id, touch);
    }
    for (const { shuffle, retire } of moves) {
      if (retire?.endHand || retire?.close) break;
      for (const [id, { to }] of latest) {
        if ((shuffle?.pile && zoneKey(shuffle.pile) === zoneKey(to)) || retire?.stocks.includes(stockOf(id))) latest.delete(id);
      }
    }
  }
  /** @type {Map<string, Control.Pile>} */
  const piles = new Map();
  for (const { card, to } of latest.values()) {
    piles.set(zoneKey(to), { zone: to, cards: [...(piles.get(zoneKey(to))?.cards ?? []), card], stock: false });
  }
  return [...piles.values()];
}
