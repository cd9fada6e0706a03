// Picks the picture for a card's name: a playing card, a tile or, for any other deck, the name itself.
import { h } from "../dom.js";
import { playingCard } from "./cards.js";
import { tile } from "./tiles.js";

/**
 * @typedef {object} Design
 * @property {"card" | "tile" | "label"} kind
 * @property {string} spoken what a screen reader says
 * @property {number} order where it goes in a sorted hand
 * @property {() => Element} draw
 */

/** @type {Map<string, Element>} */
const drawn = new Map();

/**
 * @param {string} name
 * @returns {Design}
 */
export function designOf(name) {
  const longestWord = Math.max(...name.split(" ").map((word) => word.length));
  const draw = () => h("bdi", { "--letters": Math.max(3, Math.min(longestWord, 10), name.length / 5) }, name);
  return playingCard(name) ?? tile(name) ?? { kind: "label", spoken: name, order: Infinity, draw };
}

/**
 * The picture of a card, or of its back if the name is empty.
 * @param {string} name
 * @param {boolean} tiles whether the deck is made of tiles
 */
export function face(name, tiles) {
  const shape = tiles ? "tile" : "card";
  if (!name) return h("span", { class: `face back ${shape}`, "aria-hidden": "true" });
  const design = designOf(name);
  const picture = drawn.get(name) ?? design.draw();
  drawn.set(name, picture);
  return h("span", { class: `face ${design.kind}`, role: "img", "aria-label": design.spoken, title: name }, picture.cloneNode(true));
}
