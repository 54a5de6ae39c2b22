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
const SHOWN = 'data-sidelong-report';
const TEMPLATE_POLICY = `${REPORT_POLICY}; script-src 'unsafe-inline'`;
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
    TEMPLATE_POLICY,
    jsonScript(document, DATA, data?.text ?? '{}'),
    jsonScript(document, BUNDLE, JSON.stringify(bundle)),
  );
}

/** What the viewer does for its sandbox: it hands over the report, and asks before it follows a link. */
const SHOW = `const [html, question] = JSON.parse(document.querySelector('script[${SHOWN}]').textContent);
const frame = document.querySelector('iframe');
frame.addEventListener('load', () => frame.contentWindow.postMessage(html, '*'), { once: true });
addEventListener('message', ({ source, data }) => {
  if (source === frame.contentWindow && /^https?:/.test(data?.link) && confirm(question + '\\n' + data.link)) open(data.link, '_blank', 'noreferrer');
});
frame.srcdoc = frame.dataset.sandbox;`;

/**
 * A report as a file. No policy keeps a page's own script from navigating or from using WebRTC, so a template
 * goes inside the same `sandbox` page as in the viewer.
 */
export function standalone(html: string, sandbox: string, linkQuestion: string): string {
  const report = parse(html);
  const bundle = report.querySelector(`script[${BUNDLE}]`);
  if (!bundle) return html;
  const document = parse(
    '<style>body{margin:0}iframe{border:0;display:block;width:100%;height:100vh}</style>',
  );
  document.title = report.title;
  const frame = Object.assign(document.createElement('iframe'), { title: report.title });
  frame.setAttribute('sandbox', 'allow-scripts');
  frame.dataset.sandbox = sandbox;
  document.body.append(frame, Object.assign(document.createElement('script'), { textContent: SHOW }));
  return serialize(
    document,
    TEMPLATE_POLICY,
    bundle,
    jsonScript(document, SHOWN, JSON.stringify([html, linkQuestion])),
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
