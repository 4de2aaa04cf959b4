import type { Path } from '../../json/value';
import type { Fault } from '../types';

const AGAINST_STREAMING = /\b(stream_options|include_usage)\b|\bstream(ing)?\b.*\bnot supported|\bnot support stream/i;

/** Where the server objects to a member that llmreq added, the file is not to blame and has no place to point at. */
export function blameAdditions(added: Path[], fault: Fault): Fault {
  const { path, serverMessage = '' } = fault;
  const isOurs = added.some(
    (member) => path?.every((step, at) => step === member[at]) ?? AGAINST_STREAMING.test(serverMessage.slice(0, 500)),
  );
  if (!isOurs) return fault;
  const names = added.map((member) => `"${member.join('.')}"`).join(' and ');
  const advice = `llmreq added ${names} to the request. Set "stream" to true or false yourself, and nothing is added.`;
  return { ...fault, path: undefined, advice };
}
