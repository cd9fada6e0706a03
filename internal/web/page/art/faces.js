// Picks the picture for a card's name: a playing card, a tile or, for any other deck, the name itself.
import { h } from "../dom.js";
import { playingCard } from "./cards.js";
import { tile } from "./tiles.js";

/**
 * @typedef {object} Design
 * @property {"card" | "tile" | "label"} kind
 * @property {string} spoken what a screen reader says
 * @property {() => Element} draw
 */

/** @type {Map<string, Element>} */
const drawn = new Map();

/**
 * @param {string} name
 * @returns {Design}
 */
function label(name) {
  const longestWord = Math.max(...name.split(" ").map((word) => word.length));
  const draw = () => h("bdi", { "--letters": Math.max(3, Math.min(longestWord, 10), name.length / 5) }, name);
  return { kind: "label", spoken: name, draw };
}

/** @param {string[]} names a table's cards */
export const areTiles = (names) => names.length > 0 && names.every(tile);

/**
 * The picture of a card, or of its back if the name is empty.
 * @param {string} name
 * @param {boolean} tiles whether the deck is made of tiles
 */
export function face(name, tiles) {
  if (!name) return h("span", { class: `face back ${tiles ? "tile" : "card"}`, "aria-hidden": "true" });
  const design = (tiles ? tile(name) : playingCard(name)) ?? label(name);
  const key = design.kind + name;
  const picture = drawn.get(key) ?? design.draw();
  drawn.set(key, picture);
  return h("span", { class: `face ${design.kind}`, role: "img", "aria-label": design.spoken, title: name }, picture.cloneNode(true));
}
