import DOMPurify from 'dompurify';
import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { parseJson } from '../../base/json.ts';
import { validate } from '../../base/validate.ts';
import { type FileRef, fileRefSchema, pathOf, scopeOf } from '../site-maps/index.ts';
import type { Parts } from './parts.ts';
import { REPORT_POLICY } from './policy.ts';

// These need a DOM. Nothing here runs or loads what it parses.

const DATA = 'data-actions-json-overlay-data';
const BUNDLE = 'data-actions-json-overlay-bundle';
const PROTOCOL = 'actions.json.overlay.bundle';

const bundleSchema = z.object({
  protocol: z.literal(PROTOCOL),
  version: z.literal(1),
  metadata: z.object({ template: fileRefSchema, data: z.nullish(fileRefSchema) }),
  template_html: z.string(),
  data_json: z.optional(z.unknown()),
});

function parse(html: string): Document {
  return new DOMParser().parseFromString(html, 'text/html');
}

function jsonScript(document: Document, attribute: string, json: string): HTMLScriptElement {
  const script = Object.assign(document.createElement('script'), { type: 'application/json' });
  script.setAttribute(attribute, '');
  // So that no text in the data can end the script.
  script.textContent = json.replaceAll('<', '\\u003c');
  return script;
}

/** The policy travels in the page, so that a downloaded copy loads nothing either. */
function serialize(document: Document, policy: string, ...first: Element[]): string {
  const meta = Object.assign(document.createElement('meta'), {
    httpEquiv: 'Content-Security-Policy',
    content: policy,
  });
  document.head.prepend(...first, meta);
  return `<!doctype html>\n${document.documentElement.outerHTML}`;
}

/** Inline HTML, less all that could run. */
export function inlineDocument(html: string): string {
  return serialize(parse(DOMPurify.sanitize(html, { WHOLE_DOCUMENT: true })), REPORT_POLICY);
}

function refOf(path: string): FileRef {
  const scope = scopeOf(path) ?? 'private';
  return { scope: scope.replace('/', ':'), path: path.replace(`scopes/${scope}/`, '') };
}

/** A template with its data. It also carries both as they are stored, so that a saved copy can be imported. */
export function templateDocument({ template, data }: Parts, title: string): string {
  const document = parse(template.text);
  for (const stale of document.querySelectorAll(`script[${DATA}], script[${BUNDLE}]`)) stale.remove();
  const metadata = { template: refOf(template.path), data: data ? refOf(data.path) : null };
  const bundle = {
    protocol: PROTOCOL,
    version: 1,
    title,
    metadata,
    template_html: template.text,
    data_json: data?.text ?? null,
  };
  return serialize(
    document,
    `${REPORT_POLICY}; script-src 'unsafe-inline'`,
    jsonScript(document, DATA, data?.text ?? '{}'),
    jsonScript(document, BUNDLE, JSON.stringify(bundle)),
  );
}

/** The parts of a standalone report. */
export function unbundle(html: string): Parts {
  const json = parse(html).querySelector(`script[${BUNDLE}]`)?.textContent;
  if (!json)
    throw new SidelongError(
      'invalid_input',
      'This file is not a report that was downloaded from a template.',
    );
  const {
    metadata,
    template_html: text,
    data_json: data,
  } = validate(bundleSchema, parseJson(json), 'report');
  const dataText = typeof data === 'string' ? data : JSON.stringify(data ?? {}, null, 2);
  return {
    template: { path: pathOf(metadata.template), text },
    data: metadata.data ? { path: pathOf(metadata.data), text: dataText } : undefined,
  };
}
