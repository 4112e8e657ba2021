// HTTP under full load, with one worker and with two. The load comes from this process, on the same cores.
import { serve } from '../support/processes.ts';
import { isScreenshot, met, ms, printMachine, printTable, readCorpus, time, times } from './measure.ts';
import { eventLoopDelayP99, upload } from './watch.ts';

const CLIENTS = 16;
const screenshots = readCorpus(process.argv[2]).filter(isScreenshot);

async function measure(workers: number) {
  const service = await serve({ env: { FENLENS_WORKERS: String(workers) } });
  async function scansASecond(rounds: number): Promise<number> {
    const files = Array(rounds).fill(screenshots).flat().values();
    const client = async () => {
      for (const { bytes, file } of files)
        if ((await upload(service, bytes)) !== '200') throw new Error(`${file} failed`);
    };
    return (
      (rounds * screenshots.length * 1000) / (await time(() => Promise.all(Array.from({ length: CLIENTS }, client))))
    );
  }
  try {
    await scansASecond(2 * workers);
    await eventLoopDelayP99(service);
    return { rate: await scansASecond(5 * workers), delay: await eventLoopDelayP99(service) };
  } finally {
    await service.stop();
  }
}

const [one, two] = [await measure(1), await measure(2)];
printMachine();
printTable(
  [`Corpus screenshots, ${CLIENTS} clients`, 'Measured', 'Target', ''],
  [
    ['One worker', `${one.rate.toFixed(0)} scans a second`, '', ''],
    [
      'Two workers',
      `${two.rate.toFixed(0)} scans a second, ${times(two.rate / one.rate)}`,
      'at least 1.5 ×',
      met(two.rate >= 1.5 * one.rate),
    ],
    ['Event-loop delay with two, p99', ms(two.delay), 'under 20 ms', met(two.delay < 20)],
  ],
);
