import { isOnThisComputer } from '../../lib/base/local-network.ts';
import { destinationOf, type EndpointChoice } from '../../lib/models/endpoint.ts';
import { findProvider } from '../../lib/models/providers.ts';
import { modelStrings } from '../strings/models.ts';
import { fill, useStrings } from '../strings/use-strings.ts';

/** Says where page text will go. */
export function Destination({ choice }: { choice: EndpointChoice }): string {
  const strings = useStrings(modelStrings);
  const url = destinationOf(choice);
  if (!url) return strings.modelGoesToAddress;
  // Anything but a model server may be a gateway to somewhere else, even on this computer.
  const local = findProvider(choice.provider)?.kind === 'local' && isOnThisComputer(url);
  if (!local) return fill(strings.modelGoesTo, { host: url.host });
  return /[:-]cloud$/.test(choice.id ?? '') ? strings.modelGoesToCloud : strings.modelStaysHere;
}
