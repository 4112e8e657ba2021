export interface MemoryBudget {
  /** Waits its turn and resolves with the function that gives the amount back. More than the whole budget runs alone. */
  reserve(amount: number): Promise<() => void>;
}

export function createMemoryBudget(total: number): MemoryBudget {
  const waiting: { amount: number; grant(): void }[] = [];
  let used = 0;

  function grantWhatFits(): void {
    while (waiting.length > 0 && (used === 0 || used + waiting[0].amount <= total)) {
      const next = waiting.shift()!;
      used += next.amount;
      next.grant();
    }
  }

  return {
    reserve(estimate: number): Promise<() => void> {
      const amount = Math.ceil(estimate);
      const release = (): void => {
        used -= amount;
        grantWhatFits();
      };
      return new Promise((resolve) => {
        waiting.push({ amount, grant: () => resolve(release) });
        grantWhatFits();
      });
    },
  };
}
