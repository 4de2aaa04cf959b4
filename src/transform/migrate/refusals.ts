import { asString, type JsonObject, type Path } from '../../json/value';
import { hasContent } from '../../kinds/convert/calls';
import type { Conversion } from '../../kinds/convert/conversion';

// Few servers take an earlier refusal in its own form, and all take it as text.

const NOTE = "Wrote the model's earlier refusal as plain text, which every server takes.";

export function refusalPartToText(conversion: Conversion, path: Path, type: 'text' | 'output_text'): void {
  conversion.set([...path, 'type'], type);
  conversion.rename([...path, 'refusal'], 'text');
  conversion.note(NOTE);
}

export function refusalToContent(conversion: Conversion, path: Path, message: JsonObject): void {
  const text = asString(message.refusal);
  if (!text || hasContent(message)) return conversion.drop([...path, 'refusal'], 'the message has content too');
  conversion.set([...path, 'content'], text);
  conversion.discard([...path, 'refusal']);
  conversion.note(NOTE);
}
