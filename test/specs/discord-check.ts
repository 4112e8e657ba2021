import { Ajv2020 } from 'ajv/dist/2020.js';

export interface RecordedRequest {
  name: string;
  query: Record<string, string>;
  body: any;
  /** The fields that hold files. */
  uploads: string[];
}

/** Checks a request against Discord's OpenAPI description, made strict about unknown fields. */
export function createDiscordCheck(spec: any): (request: RecordedRequest) => string[] {
  for (const schema of Object.values<any>(spec.components.schemas)) {
    if (schema.properties) schema.additionalProperties ??= false;
  }
  // The description has this as a number; the docs, which win, as a string.
  spec.components.schemas.ApplicationCommandUpdateRequest.properties.default_member_permissions.type.push('string');
  const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(spec, 'discord');
  // Fixed segments, such as `@original`, before parameters.
  const routes = Object.keys(spec.paths).toSorted((a, b) => a.split('{').length - b.split('{').length);

  return ({ name, query, body }) => {
    const [verb, path] = name.split(' ');
    const method = verb.toLowerCase();
    const route = routes.find((found) => new RegExp(`^${found.replace(/\{\w+\}/g, '[^/]+')}$`).test(path));
    const operation = route && spec.paths[route][method];
    if (!operation) return [`${name}: no such operation`];

    const problems = Object.keys(query)
      .filter((key) => !operation.parameters?.some((parameter: any) => parameter.name === key))
      .map((key) => `unknown parameter ${key}`);
    if (operation.requestBody) {
      const pointer = `${encodeURIComponent(route.replaceAll('/', '~1'))}/${method}/requestBody/content/application~1json`;
      const validate = ajv.getSchema(`discord#/paths/${pointer}/schema`)!;
      if (!validate(body)) problems.push(ajv.errorsText(validate.errors));
    } else if (body !== undefined) problems.push('takes no body');
    return problems.map((problem) => `${verb} ${route}: ${problem}`);
  };
}
