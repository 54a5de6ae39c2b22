import { LogIn } from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import { findProvider } from '../../lib/models/providers.ts';
import { modelStrings } from '../strings/models.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { Button } from '../ui/buttons.tsx';
import { Problem } from '../ui/Callout.tsx';
import { useAction } from '../ui/use-action.ts';
import { useFeatures } from '../view/features.tsx';
import { useSession } from '../view/session-context.ts';
import { AllowSignIn } from '../view/sign-in.ts';

/** Shows only for a provider that a feature can sign in to. */
export function SignIn({
  provider,
  onChosen,
  children,
}: {
  provider: string;
  onChosen(): void;
  children?: ReactNode;
}): ReactNode {
  const strings = useStrings(modelStrings);
  const session = useSession();
  const allow = useContext(AllowSignIn);
  const { busy, failure, run } = useAction();
  const signIn = useFeatures().find((feature) => feature.signIn?.provider === provider)?.signIn;
  if (!signIn) return null;

  const start = async (): Promise<void> => {
    if (await run(() => allow().then(() => signIn.run(session)))) onChosen();
  };
  const label = fill(busy ? strings.modelSigningIn : strings.modelSignIn, {
    name: findProvider(provider)?.name ?? provider,
  });
  return (
    <div className="stack tight">
      <Button icon={LogIn} label={label} disabled={busy} onClick={start} />
      {children}
      <Problem text={failure?.message} />
    </div>
  );
}
