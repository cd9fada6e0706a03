// The audit of a table in play. To audit is to replay the whole transcript,
// so it is done only for a hand that the last audit had not passed.
import { tell } from "../table/history.js";
import { openRecord } from "./finished.js";
import { HandBrowser } from "./hands.js";

export class RunningAudit {
  /** @type {import("./record.js").AuditRecord | undefined} */
  #record;
  /** The last hand that was audited to learn whether it was voided. */
  #doubted = 0;

  /** @param {string} tableId @param {() => void} redraw */
  constructor(tableId, redraw) {
    this.tableId = tableId;
    this.redraw = redraw;
    this.browser = new HandBrowser((hand) => this.#open(hand), redraw);
  }

  /** @param {number} hand */
  async #open(hand) {
    if (this.#record?.summary.marks[hand - 1] !== "passed") this.#record = await openRecord(this.tableId);
    return this.#record;
  }

  /** @param {import("../table/session.js").Session} session @param {Control.Status} status */
  view({ events }, status) {
    const { tableId, hand, passed } = status;
    // Only the audit knows if the hand had been won before the player went.
    const doubted = events.findLast(({ entry }) => entry?.voids && entry.hand <= passed)?.entry?.hand ?? 0;
    if (doubted > this.#doubted) {
      this.#doubted = doubted;
      this.#open(doubted).then(this.redraw, () => {}); // picking a hand tries again, and shows the error
    }
    /** @type {Audited.Mark[]} */
    const marks = Array.from({ length: tableId ? hand : 0 }, (_, i) => (i < passed ? "passed" : "provisional"));
    const story = events.flatMap(({ entry }) => (entry?.hand === hand ? tell(entry, status).map((text) => ({ action: entry.index, text })) : []));
    return this.browser.view({ marks, voided: this.#record?.summary.voided ?? [] }, story);
  }
}
