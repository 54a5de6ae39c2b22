import { createElement, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { adoptStyles } from '../../components/ui/styles.ts';
import { HostParts } from '../../components/view/features.tsx';
import { extensionParts } from './extension-parts.tsx';
import css from './page.css?inline';

export function render(view: ReactNode): void {
  adoptStyles(document, css);
  createRoot(document.body.appendChild(document.createElement('main'))).render(
    createElement(HostParts, { value: extensionParts }, view),
  );
}
