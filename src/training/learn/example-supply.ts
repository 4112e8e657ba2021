import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { NetworkName } from '../../vision/networks.ts';
import type { PackedExamples } from './replay.ts';

export interface GeneratorSettings {
  network: NetworkName;
  art: string;
  real?: string;
  emptyShare: number;
}

export interface Order {
  firstSeed: number;
  scenes: number;
  validation: boolean;
}

/** The trainer's end of the generator process. One order at a time. */
export class ExampleSupply {
  private readonly child: ChildProcess;

  constructor(settings: GeneratorSettings) {
    this.child = fork(new URL('./generator-process.ts', import.meta.url), [JSON.stringify(settings)], {
      serialization: 'advanced',
      execArgv: [...process.execArgv, '--expose-gc'],
    });
    this.child.on('exit', (code, signal) => {
      if (code !== 0) throw new Error(`The generator stopped (${code ?? signal}). Run again with --resume.`);
    });
  }

  async order(order: Order): Promise<PackedExamples> {
    this.child.send(order);
    const [examples] = await once(this.child, 'message');
    return examples as PackedExamples;
  }

  close(): void {
    this.child.disconnect();
  }
}
