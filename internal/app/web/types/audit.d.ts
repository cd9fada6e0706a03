// An audit as record.go writes it.
declare namespace Audited {
  type Mark = "provisional" | "passed" | "void" | "cheated" | "unplayed";
  interface Summary {
    tableId: string;
    game: string;
    verdict: "clean" | "cheated" | "incomplete";
    lines: string[];
    /** Who came and went: a title and then each change, or nothing. */
    comings: string[];
    warnings: string[];
    scope: string[];
    seats: { name: string; fingerprint: string }[];
    decks: Record<string, string[]>;
    faults: Fault[];
    /** Hand h is marks[h-1]. */
    marks: Mark[];
    /** The hands that a player's going left with no winner. */
    voided: number[];
    perPart: number;
  }
  interface Fault {
    text: string;
    /** Which cards it is about. */
    cards: string[];
    rule: string;
    evidence: { text: string; hash: string }[];
  }
  interface Hand {
    story: Line[];
    result: string[];
    piles: { name: string; cards: Card[] }[];
  }
  interface Line {
    action: number;
    text: string;
  }
  interface Card {
    stock: number;
    position: number;
    name: string;
    seenBy: number[];
  }
  interface Stock {
    /** The card at each position. */
    layout: string[];
    shuffles: Shuffle[];
  }
  interface Shuffle {
    seat: number;
    permutation: number[];
    commitment: string;
    context: string;
    rank: string;
    k: string;
  }
  /** Fetches a gzipped part, by name. */
  type Source = (name: string) => Promise<Blob>;
}
