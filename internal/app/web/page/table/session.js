// What the page knows of the node, kept up to date across lost connections and new tables.
import { call, CallError, codes, watch } from "../api.js";
import { areTiles } from "../art/faces.js";
import { Draft, hasChoice } from "./draft.js";
import { Outbox } from "./outbox.js";

const retryMs = 500;
const keptEvents = 400;
/** Nodes wait for each other's messages all the time; only a longer wait is news. */
const briefWaitMs = 500;
/** An error stays for at least this long while play goes on. */
const readingMs = 4000;

export class Session {
  /** @type {"connecting" | "up" | "down" | "refused"} */
  link = "connecting";
  /** @type {Control.Status | undefined} */
  status;
  /** @type {Control.Status | undefined} The last one in which cards were laid out. */
  lastDealt;
  /** @type {Control.Waiting | undefined} */
  waiting;
  /** @type {Control.Event[]} */
  events = [];
  tiles = false;
  draft = new Draft();
  outbox = new Outbox(this);
  /** @type {Set<string>} The long piles that the player has spread out. */
  spread = new Set();
  /** @type {{label: string, withdrawal: AbortController} | undefined} The move under way. */
  pending;
  error = "";
  /** Whether the question took the place of one that the player may still be reading. */
  questionSwapped = false;
  /** Whether the free moves are open, which may use any card. */
  freeMoves = false;

  /** @type {AbortController | undefined} */
  #eventStream;
  #waitTimer = 0;
  #errorTime = 0;
  #unanswered = false;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** Whether the table waits for this player. */
  get due() {
    const { status, waiting } = this;
    if (status?.drop?.suspects.length && status.drop.asked.length === 0) return true;
    if (!status || waiting?.reason === "REASON_MESSAGES" || !waiting?.seats.includes(status.me)) return false;
    return waiting.reason !== "REASON_MOVE" || hasChoice(status);
  }

  async follow() {
    for (;;) {
      try {
        for await (const { status } of watch("WatchStatus", { follow: true })) await this.#update(status);
        this.link = "down";
      } catch (error) {
        this.link = error instanceof CallError && error.code === codes.unauthenticated ? "refused" : "down";
      }
      this.changed();
      await new Promise((resolve) => setTimeout(resolve, retryMs));
    }
  }

  /** @param {Control.Status} status */
  async #update(status) {
    const before = this.status;
    // A player who left and has come back is at the old table, but what ended their history is gone.
    const cameBack = Boolean(before?.result) && (!status.result || status.head !== before?.head);
    const newTable = status.tableId !== before?.tableId || cameBack;
    const resumed = this.link !== "up";
    if (newTable) {
      this.tiles = areTiles((await call("GetTerms", {})).decks.flatMap((deck) => deck.cards));
      this.events = [];
      this.lastDealt = undefined;
      this.draft = new Draft();
    }
    const newQuestion = status.question && (newTable || status.question.index !== before?.question?.index);
    if (newQuestion) [this.questionSwapped, this.#unanswered] = [this.#unanswered, true];
    const movedOn = status.head !== before?.head && performance.now() - this.#errorTime > readingMs;
    if (newTable || resumed || newQuestion || movedOn || status.state !== before?.state) this.error = "";
    this.draft.follow(before, status, this.freeMoves);
    if (status.piles.some((pile) => !pile.stock)) this.lastDealt = status;
    this.status = status;
    this.link = "up";
    if (newTable || resumed) {
      this.#followEvents();
      this.outbox.resume(status.tableId);
    }

    clearTimeout(this.#waitTimer);
    const showWaiting = () => {
      this.waiting = status.waiting;
      this.changed();
    };
    if (status.waiting?.reason === "REASON_MESSAGES") this.#waitTimer = setTimeout(showWaiting, briefWaitMs);
    else this.waiting = status.waiting;
    this.changed();
  }

  async #followEvents() {
    this.#eventStream?.abort();
    if (this.link !== "up") return;
    const { signal } = (this.#eventStream = new AbortController());
    try {
      for await (const { event } of watch("WatchEvents", { after: this.events.at(-1)?.offset ?? "0" }, signal)) {
        if (signal.aborted) return;
        const { undone } = event;
        if (undone) this.events = this.events.filter(({ entry }) => !entry || entry.index < undone.index);
        this.events.push(event);
        // This hand and the last are kept whole, however long.
        while (this.events.length > keptEvents && (this.events[0].entry?.hand ?? 0) < (event.entry?.hand ?? 0) - 1) this.events.shift();
        this.changed();
      }
    } catch (error) {
      if (error instanceof CallError && error.code === codes.outOfRange) this.events = [];
    }
    if (!this.events.at(-1)?.result) setTimeout(() => signal.aborted || this.#followEvents(), retryMs);
  }

  /** A hand's accepted actions. @param {number} hand */
  entriesOf(hand) {
    return this.events.flatMap(({ entry }) => (entry?.hand === hand && entry.against.length === 0 ? [entry] : []));
  }

  /** @param {number} index @param {boolean} yes */
  answer(index, yes) {
    this.#unanswered = false;
    this.send("Answer", { index, yes });
  }

  /** Tells the player why nothing happened. @param {string} error */
  complain(error) {
    this.error = error;
    this.#errorTime = performance.now();
    this.changed();
  }

  /**
   * Makes a call, and shows its error if it fails.
   * @template {keyof Control.Calls} Method
   * @param {Method} method
   * @param {Control.Request<Method>} request
   * @param {AbortSignal} [signal]
   */
  async send(method, request, signal) {
    this.error = "";
    this.changed();
    try {
      await call(method, request, signal);
      return true;
    } catch (error) {
      if (!signal?.aborted) this.complain(/** @type {Error} */ (error).message);
      return false;
    }
  }

  /**
   * Sends a move, unless another is under way or it would ignore cards that the player has picked.
   * @template {"Play" | "Act" | "Roll" | "Next"} Method
   * @param {string} label
   * @param {string[]} cards those that it uses
   * @param {Method} method
   * @param {Control.Request<Method>} request
   */
  async move(label, cards, method, request) {
    const { draft, pending } = this;
    if (pending) return this.complain(`“${label}” was not sent, because your “${pending.label}” is still waiting. Withdraw that first.`);
    if ([...draft.cards].some((id) => !cards.includes(id))) {
      draft.cards.clear();
      return this.complain(`“${label}” would not use the cards that you picked, so it was not sent. They are put back: choose again.`);
    }
    const withdrawal = new AbortController();
    this.pending = { label, withdrawal };
    if (await this.send(method, request, withdrawal.signal)) for (const id of cards) draft.cards.delete(id);
    this.pending = undefined;
    this.changed();
  }
}
