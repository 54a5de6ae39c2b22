import type { ComponentType, ReactNode } from 'react';
import { type FeatureView, type QuestionProps, useFeatures } from '../view/features.tsx';

type Kind = keyof NonNullable<FeatureView['questions']>;

/** The card that a feature has for a question of this kind. */
export function FeatureQuestion({ question, onReply }: QuestionProps<Kind>): ReactNode {
  const { kind } = question;
  const Card = useFeatures().find(({ questions }) => questions?.[kind])?.questions?.[kind] as
    | ComponentType<QuestionProps<Kind>>
    | undefined;
  return Card && <Card question={question} onReply={onReply} />;
}
