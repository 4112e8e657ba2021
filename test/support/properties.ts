import fc from 'fast-check';

// Seeded and quick by default. `npm run fuzz` sets both variables.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: 100 * Number(process.env.FUZZ_FACTOR ?? 1) });

export { fc };
