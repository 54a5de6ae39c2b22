import { createElement, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { StringOverrides } from '../../components/strings/use-strings.ts';
import { adoptStyles } from '../../components/ui/styles.ts';
import { type FeatureView, FeatureViews } from '../../components/view/features.tsx';
import { AllowSignIn } from '../../components/view/sign-in.ts';
import { allowSignIn } from '../chrome/sign-in-window.ts';
import css from './page.css?inline';

const found = {
  ...import.meta.glob<FeatureView>('../../components/features/*/*view.{ts,tsx}', {
    eager: true,
    import: 'view',
  }),
  ...import.meta.glob<FeatureView>('../features/*/view.{ts,tsx}', { eager: true, import: 'view' }),
};
/** Every feature's view. The extension's own takes the place of a shared one of the same name. */
const views = [...new Map(Object.values(found).map((view) => [view.name, view])).values()];

/** In the browser's language, where there is a catalog for it. */
export async function render(view: ReactNode): Promise<void> {
  const { language } = navigator;
  const strings = language.startsWith('en')
    ? undefined
    : await (await import('../../components/strings/translations.ts')).translationFor(language);
  if (strings)
    Object.assign(document.documentElement, {
      lang: language,
      dir: language.startsWith('ar') ? 'rtl' : 'ltr',
    });
  adoptStyles(document, css);
  const inside = createElement(AllowSignIn, { value: allowSignIn }, view);
  createRoot(document.body.appendChild(document.createElement('main'))).render(
    createElement(StringOverrides, { value: strings }, createElement(FeatureViews, { value: views }, inside)),
  );
}
