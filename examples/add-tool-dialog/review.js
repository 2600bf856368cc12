import { check } from 'toolvet';

// Systalink only warns of a tool without an endpoint. This builder does not want one saved.
const OPTIONS = { provider: 'systalink', advice: true, rules: { 'blank-endpoint': 'error' } };

/**
 * Makes a webhook tool from the text of each field, and checks it.
 *
 * @param {Record<string, string>} fields Each is named like the tool's key, so a finding's pointer names its field.
 * @param {object[]} saved The agent's other tools, whose names this one must not repeat.
 * @returns The tool, whether it may be saved, and the findings with the `field` of each.
 */
export function review(fields, saved) {
  const findings = [];
  const tool = {
    name: fields.name,
    description: fields.description,
    endpointUrl: fields.endpointUrl.trim(),
    credential: fields.credential || undefined,
    headers: Object.fromEntries(
      fields.headers
        .split('\n')
        .filter((line) => line.trim())
        .map(toHeader),
    ),
    // What is not a number stays text, so that the finding can quote it.
    timeoutSeconds: Number(fields.timeoutSeconds) || fields.timeoutSeconds || undefined,
  };
  try {
    tool.parameters = JSON.parse(fields.parameters);
  } catch {
    for (const finding of check(fields.parameters).findings) findings.push({ ...finding, field: 'parameters' });
  }

  for (const finding of check([...saved, tool], OPTIONS).findings) {
    const [, index = saved.length, key] = finding.pointer.split('/');
    if (Number(index) === saved.length) findings.push({ ...finding, field: key ?? fieldOfWholeTool(finding) });
  }
  return { tool, findings, ok: findings.every(({ severity }) => severity !== 'error') };
}

const fieldOfWholeTool = ({ rule }) => (rule === 'missing-description' ? 'description' : 'name');

function toHeader(line) {
  const [name, ...value] = line.split(':');
  return [name.trim(), value.join(':').trim()];
}
