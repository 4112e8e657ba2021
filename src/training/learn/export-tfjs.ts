import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { LayersModel } from '@tensorflow/tfjs-layers';
import type { InputShape } from '../../vision/networks.ts';
import type { FoldedLayer } from './layers.ts';
import { tf } from './tensorflow.ts';

export function toLayersModel({ height, width, channels }: InputShape, layers: FoldedLayer[]): LayersModel {
  const model = tf.sequential({ name: 'network' });
  model.add(tf.layers.inputLayer({ name: 'input', inputShape: [height, width, channels] }));
  layers.forEach((layer, index) => {
    const name = `${layer.kind}${index}`;
    if (layer.kind === 'max') model.add(tf.layers.maxPooling2d({ name, poolSize: [layer.height, layer.width] }));
    else if (layer.kind === 'flatten') model.add(tf.layers.reshape({ name, targetShape: [1, 1, layer.length] }));
    else {
      const conv = tf.layers.conv2d({
        name,
        kernelSize: layer.shape[0],
        filters: layer.shape[3],
        strides: layer.stride,
        padding: 'same',
        activation: layer.relu ? 'relu' : 'linear',
        // Random starting values would only slow down loading.
        kernelInitializer: 'zeros',
      });
      model.add(conv);
      tf.tidy(() => conv.setWeights([tf.tensor(layer.kernel, layer.shape), tf.tensor(layer.bias)]));
    }
  });
  model.add(tf.layers.flatten({ name: 'logits' }));
  return model;
}

/** Writes `<stem>.json` and `<stem>.bin`. */
export async function exportTfjs(model: LayersModel, stem: string): Promise<void> {
  await model.save(
    tf.io.withSaveHandler(async ({ modelTopology, weightSpecs, weightData, format }) => {
      const weightsManifest = [{ paths: [`${basename(stem)}.bin`], weights: weightSpecs }];
      writeFileSync(`${stem}.json`, JSON.stringify({ format, modelTopology, weightsManifest }));
      writeFileSync(`${stem}.bin`, new Uint8Array(tf.io.CompositeArrayBuffer.join(weightData)));
      return { modelArtifactsInfo: { dateSaved: new Date(), modelTopologyType: 'JSON' } };
    }),
  );
}
