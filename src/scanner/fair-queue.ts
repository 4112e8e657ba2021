export interface QueueEntry {
  priority: 'asked' | 'automatic';
  owner: string;
  size: number;
}

export interface FairQueue<Entry extends QueueEntry> {
  /** Returns the entries that no longer fit, which may include this one. */
  add(entry: Entry): Entry[];
  take(): Entry | undefined;
}

/** Asked-for entries leave first, and owners take turns. When it is full, whoever holds the most of it gives way. */
export function createFairQueue<Entry extends QueueEntry>(maxLength: number, maxSize: number): FairQueue<Entry> {
  // In each tier, owners are in the order of their turns.
  const tiers = { asked: new Map<string, Entry[]>(), automatic: new Map<string, Entry[]>() };
  let length = 0;
  let size = 0;

  function remove(tier: Map<string, Entry[]>, owner: string, end: 'shift' | 'pop'): Entry {
    const entries = tier.get(owner)!;
    const entry = entries[end]()!;
    if (entries.length === 0) tier.delete(owner);
    length--;
    size -= entry.size;
    return entry;
  }

  function evict(): Entry {
    const tier = tiers.automatic.size > 0 ? tiers.automatic : tiers.asked;
    const share = (entries: Entry[]): number =>
      length > maxLength ? entries.length : entries.reduce((sum, entry) => sum + entry.size, 0);
    // Among equals, the one whose turn comes last.
    const [owner] = [...tier].reduce((most, next) => (share(next[1]) >= share(most[1]) ? next : most));
    return remove(tier, owner, 'pop');
  }

  return {
    add(entry: Entry): Entry[] {
      const tier = tiers[entry.priority];
      if (!tier.has(entry.owner)) tier.set(entry.owner, []);
      tier.get(entry.owner)!.push(entry);
      length++;
      size += entry.size;

      const evicted: Entry[] = [];
      const isOverfull = (): boolean => length > maxLength || (size > maxSize && length > 1);
      while (isOverfull()) evicted.push(evict());
      return evicted;
    },

    take(): Entry | undefined {
      const tier = tiers.asked.size > 0 ? tiers.asked : tiers.automatic;
      for (const [owner, entries] of tier) {
        tier.delete(owner);
        tier.set(owner, entries);
        return remove(tier, owner, 'shift');
      }
      return undefined;
    },
  };
}
