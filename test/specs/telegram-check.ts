import type { RecordedRequest } from './discord-check.ts';

const UPLOAD = Symbol('upload');
const PRIMITIVES: Record<string, (value: unknown) => boolean> = {
  Integer: Number.isInteger,
  Float: Number.isFinite,
  String: (value) => typeof value === 'string',
  Boolean: (value) => typeof value === 'boolean',
  InputFile: (value) => value === UPLOAD,
};

/** Checks a request's field names, required fields and types, to any depth, against the Bot API's description. */
export function createTelegramCheck(spec: any): (request: RecordedRequest) => string[] {
  const checkFields = (value: any, fields: any[], path: string): string[] => [
    ...Object.keys(value)
      .filter((key) => !fields.some(({ name }) => name === key))
      .map((key) => `${path}.${key} is unknown`),
    ...fields.flatMap(({ name, required, types }) => {
      if (value[name] === undefined) return required ? [`${path}.${name} is missing`] : [];
      return checkAny(value[name], types, `${path}.${name}`);
    }),
  ];

  const checkAny = (value: unknown, types: string[], path: string): string[] =>
    types.map((type) => check(value, type, path)).reduce((best, next) => (next.length < best.length ? next : best));

  const check = (value: any, type: string, path: string): string[] => {
    const wrong = [`${path} is not ${type}`];
    if (type in PRIMITIVES) return PRIMITIVES[type](value) ? [] : wrong;
    if (type.startsWith('Array of ')) {
      return Array.isArray(value) ? value.flatMap((item) => check(item, type.slice(9), `${path}[]`)) : wrong;
    }
    const { subtypes, fields = [] } = spec.types[type];
    if (subtypes) return checkAny(value, subtypes, path);
    return typeof value === 'object' && value !== null ? checkFields(value, fields, path) : wrong;
  };

  return ({ name, body, uploads }) => {
    if (!spec.methods[name]) return [`${name}: no such method`];
    const named = uploads.filter((field) => body.media?.media !== `attach://${field}`).map((field) => [field, UPLOAD]);
    return checkFields({ ...body, ...Object.fromEntries(named) }, spec.methods[name].fields ?? [], name);
  };
}
