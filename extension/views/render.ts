import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { adoptStyles } from '../../components/ui/styles.ts';
import css from './page.css?inline';

export function render(view: ReactNode): void {
  adoptStyles(document, css);
  createRoot(document.body.appendChild(document.createElement('main'))).render(view);
}
