import { answersOf } from '../../run/answers';
import { NO_ANSWER, type Answered } from './answered';

const INSTEAD = 'To send it, save it from the result panel and use Insert File.';

/** Whether the answer's images can go back as the model's own. */
export function keepsImages({ kind, sent, reply, complete, provider, answeredBy }: Answered): boolean {
  // The server looks a generated image up by its id, even where its data is given.
  const isForgotten = kind === 'responses' && (sent.store === false || reply.store === false);
  return complete && provider === answeredBy && !isForgotten;
}

/** Says what media the answer has that Continue does not add, and why. */
export function mediaLeftOut(answered: Answered): string | undefined {
  const { kind, reply, choice, complete, provider, answeredBy } = answered;
  const media = answersOf(kind, reply).find((answer) => answer.choice === choice)?.media ?? [];
  if (media.some(({ medium }) => medium === 'audio')) {
    return 'Audio cannot be added to the file, only its transcript: a server keeps audio for a short time.';
  }
  if (media.length === 0) return undefined;
  if (keepsImages(answered)) {
    const hasPlace = media.every(({ path }) => path.includes('images') || path.includes('result'));
    return hasPlace ? undefined : `This kind of image cannot be added to the file. ${INSTEAD}`;
  }
  const reason = !complete
    ? 'the run did not complete'
    : provider === answeredBy
      ? 'the server did not store it ("store" is false)'
      : 'another provider made it';
  return `The image cannot be added to the file, because ${reason}. ${INSTEAD}`;
}

export const whyNoAnswer = (answered: Answered): string => mediaLeftOut(answered) ?? NO_ANSWER;
