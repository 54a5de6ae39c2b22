import { unzipSync } from 'fflate';
import { decodeText } from '../../../base/text-file.ts';
import { tooLarge } from './refusals.ts';

/** Of XML, once unpacked. A small file can unpack to gigabytes. */
const MAX_XML_BYTES = 60_000_000;

/** An Office file is a zip archive of XML parts that point to each other. */
export interface OfficePackage {
  /** Every part, pictures included. */
  names: string[];
  /** All but the pictures and other media. */
  parts: Record<string, Uint8Array>;
}

export const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;

export function openPackage(bytes: Uint8Array, { unpacks = true } = {}): OfficePackage {
  const names: string[] = [];
  let total = 0;
  const parts = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      names.push(name);
      if (!/\.(?:xml|rels|bin)$/i.test(name) || name.includes('/embeddings/')) return false;
      total += originalSize;
      if (total > MAX_XML_BYTES) throw tooLarge(`${MAX_XML_BYTES / 1e6} MB once unpacked`);
      return unpacks;
    },
  });
  return { names, parts };
}

export function xmlOf({ parts }: OfficePackage, path: string): Document | undefined {
  const part = parts[path];
  const xml = part && new DOMParser().parseFromString(decodeText(part), 'application/xml');
  if (xml?.querySelector('parsererror')) throw new Error(`${path} is not XML.`);
  return xml;
}

/** By local name, since the strict and the usual flavour of the format differ in their namespaces. */
export const all = (parent: Document | Element | undefined, name: string): Element[] => [
  ...(parent?.getElementsByTagNameNS('*', name) ?? []),
];

export const child = (parent: Element | undefined, name: string): Element | undefined =>
  [...(parent?.children ?? [])].find(({ localName }) => localName === name);

/** An attribute with a prefix, such as `w:val` or `r:id`. */
export const prefixed = (element: Element | undefined, name: string): string | undefined =>
  [...(element?.attributes ?? [])].find(({ localName, prefix }) => prefix && localName === name)?.value;

export interface Link {
  id: string;
  /** The last word of its type, such as `notesSlide`. */
  kind: string;
  path: string;
}

/** The parts that a part points to. The package's own are those of the path ''. */
export function linksOf(file: OfficePackage, path: string): Link[] {
  return all(xmlOf(file, path.replace(/[^/]*$/, '_rels/$&.rels')), 'Relationship').map((link) => ({
    id: link.getAttribute('Id') ?? '',
    kind: link.getAttribute('Type')?.split('/').at(-1) ?? '',
    path:
      link.getAttribute('TargetMode') === 'External'
        ? ''
        : new URL(link.getAttribute('Target') ?? '', `file:///${path}`).pathname.slice(1),
  }));
}
