import type { ReactNode } from 'react';
import { languageName } from '../../../lib/features/preferences/index.ts';
import { Select } from '../../ui/fields.tsx';

const LANGUAGES =
  'ar bg bn cs da de el en es fa fi fr he hi hr hu id it ja ko lt nl no pl pt ro ru sk sl sv ta th tr uk vi zh zh-TW';

interface LanguageSelectProps {
  label: string;
  value: string;
  /** What choosing no language is called, if that is allowed. */
  none?: string;
  onChange(language: string): void;
}

export function LanguageSelect({ none, ...select }: LanguageSelectProps): ReactNode {
  const nameOf = (tag: string): string => (tag ? languageName(tag, navigator.language) : (none ?? ''));
  const tags = [...new Set([...LANGUAGES.split(' '), select.value])].filter(Boolean);
  tags.sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
  return <Select {...select} values={none ? ['', ...tags] : tags} nameOf={nameOf} />;
}
