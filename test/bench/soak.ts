// Mixed traffic through HTTP and both bots for some minutes, with bad files, large photos and killed workers among it.
import { setTimeout as sleep } from 'node:timers/promises';
import { childrenOf } from '../support/processes.ts';
import { askInChat, startWholeProduct } from '../support/whole-product.ts';
import { makePhoto, median, megabytes, met, ms, printMachine, printTable, quantile, readCorpus } from './measure.ts';
import { eventLoopDelayP99, residentMemory, tally, upload } from './watch.ts';

const [folder, minutes = '10'] = process.argv.slice(2);
const corpus = readCorpus(folder).map(({ bytes }) => bytes);
const files = [...corpus, Buffer.from('%PDF-1.7'), corpus[0].subarray(0, 4000), await makePhoto()];
const product = await startWholeProduct();
const duration = Number(minutes) * 60_000;
const end = performance.now() + duration;
const memoryAfterScans: number[] = [];

async function keepSending(name: string, clients: number, pauseMs: number, send: (bytes: Buffer) => Promise<string>) {
  const outcomes: string[] = [];
  const waits: number[] = [];
  let sent = 0;
  const client = async () => {
    while (performance.now() < end) {
      const start = performance.now();
      const patience = new AbortController();
      outcomes.push(await Promise.race([send(files[sent++ % files.length]), sleep(30_000, 'dropped', patience)]));
      patience.abort();
      waits.push(performance.now() - start);
      memoryAfterScans.push(residentMemory(product));
      await sleep(pauseMs);
    }
  };
  await Promise.all(Array.from({ length: clients }, client));
  return {
    lost: outcomes.includes('dropped'),
    row: [name, sent, tally(outcomes), ms(median(waits)), ms(quantile(waits, 0.99))],
  };
}

// Early, so that the later memory figures are of long-lived workers.
const killer = setTimeout(() => process.kill(childrenOf(product.child.pid!)[0], 'SIGKILL'), duration / 20);
await eventLoopDelayP99(product);
const results = await Promise.all([
  keepSending('HTTP', 4, 0, (bytes) => upload(product, bytes)),
  ...[product.discord, product.telegram].map((platform) =>
    keepSending(platform.name, 2, 100, async (bytes) => ((await askInChat(platform, bytes)).file ? 'board' : 'words')),
  ),
]);
clearTimeout(killer);
const delay = await eventLoopDelayP99(product);
await product.stop();

const scans = memoryAfterScans.length;
const tenth = (index: number) => median(memoryAfterScans.slice((scans * index) / 10, (scans * (index + 1)) / 10));
const [early, late] = [tenth(2), tenth(9)];
const errors = product
  .output()
  .split('\n')
  .filter((line) => / error /.test(line));
const faults = [...errors, ...product.discord.violations, ...product.telegram.violations];

printMachine();
printTable(
  ['Interface', 'Pictures', 'Answers', 'Median wait', 'p99 wait'],
  results.map(({ row }) => row),
);
printTable(
  [`${scans} scans in ${minutes} minutes`, 'Measured', 'Target', ''],
  [
    [
      'Memory in the last tenth',
      megabytes(late),
      'under 500 MB, after 10,000 scans',
      met(late < 500 * 2 ** 20 && scans >= 10_000),
    ],
    ['Memory in the third tenth', megabytes(early), 'within 5% of the last', met(late < early * 1.05)],
    ['Peak memory', megabytes(quantile(memoryAfterScans, 1)), '', ''],
    ['Event-loop delay, p99', ms(delay), 'under 20 ms', met(delay < 20)],
    ['Errors logged, and requests that a platform would refuse', faults.length, '0', met(faults.length === 0)],
  ],
);
for (const fault of faults.slice(0, 10)) console.error(fault);
process.exitCode = faults.length > 0 || results.some(({ lost }) => lost) ? 1 : 0;
