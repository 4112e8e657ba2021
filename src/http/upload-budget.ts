export interface UploadClaim {
  /** Counts bytes that have arrived. False means that there is no room for them. */
  grow(bytes: number): boolean;
  release(): void;
}

export interface UploadBudget {
  open(client: string): UploadClaim;
}

/** Once the budget is spent, this much more is kept for clients that hold little, so that a flooder shuts out no one. */
const HEADROOM = 1.25;
const MODEST_SHARE = 1 / 16;

/**
 * Bounds the bytes held by uploads, from their first chunk to their answer.
 * It counts what has arrived and not what was announced, which costs a slow client nothing.
 */
export function createUploadBudget(limit: number): UploadBudget {
  const heldBy = new Map<string, number>();
  let total = 0;

  function add(client: string, bytes: number): void {
    const held = (heldBy.get(client) ?? 0) + bytes;
    if (held > 0) heldBy.set(client, held);
    else heldBy.delete(client);
    total += bytes;
  }

  return {
    open(client: string): UploadClaim {
      let claimed = 0;
      return {
        grow(bytes: number): boolean {
          const modest = (heldBy.get(client) ?? 0) + bytes <= limit * MODEST_SHARE;
          if (total + bytes > (modest ? limit * HEADROOM : limit)) return false;
          claimed += bytes;
          add(client, bytes);
          return true;
        },
        release(): void {
          add(client, -claimed);
          claimed = 0;
        },
      };
    },
  };
}
