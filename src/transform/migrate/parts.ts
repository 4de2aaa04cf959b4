import { move, set } from '../../json/edit';
import { isObject, objectsIn, type Path } from '../../json/value';
import { refuse, type Conversion } from './conversion';
import { NOT_IN_CHAT } from './fields';

export function partsToResponses(conversion: Conversion, content: Path, textType: string): void {
  for (const [index, part] of objectsIn(conversion.at(content))) {
    const path = [...content, index];
    const becomes = (type: string): void => conversion.edit(set([...path, 'type'], type));
    if (part.type === 'text') {
      becomes(textType);
    } else if (part.type === 'image_url') {
      becomes('input_image');
      if (isObject(part.image_url)) flattenImage(conversion, path, Object.keys(part.image_url));
    } else if (part.type === 'file') {
      becomes('input_file');
      conversion.unwrap([...path, 'file']);
    } else if (part.type !== 'refusal') {
      refuse(path, `is a part of type ${JSON.stringify(part.type)}, which a Responses message does not take`);
    }
  }
}

function flattenImage(conversion: Conversion, part: Path, keys: string[]): void {
  const image = [...part, 'image_url'];
  if (!keys.includes('url')) refuse(image, 'has no url');
  for (const key of keys) if (key !== 'url') conversion.move([...image, key], [...part, key], 'image_url');
  conversion.edit(move([...image, 'url'], image));
}

export function partsToChat(conversion: Conversion, content: Path): void {
  for (const [index, part] of objectsIn(conversion.at(content))) {
    const path = [...content, index];
    const becomes = (type: string): void => conversion.edit(set([...path, 'type'], type));
    if (part.type === 'input_text' || part.type === 'output_text') {
      becomes('text');
      conversion.drop([...path, 'annotations'], 'the model does not read them');
      conversion.drop([...path, 'logprobs'], 'the model does not read them');
    } else if (part.type === 'input_image') {
      if (typeof part.image_url !== 'string') refuse(path, 'is an uploaded image, and chat takes images only by URL');
      becomes('image_url');
      conversion.drop([...path, 'file_id'], 'the image has a URL');
      conversion.move([...path, 'image_url'], [...path, 'image_url', 'url']);
      conversion.moveIfSet([...path, 'detail'], [...path, 'image_url', 'detail']);
    } else if (part.type === 'input_file') {
      if (part.file_url != null) refuse(path, 'is a file given by URL, which chat does not take');
      becomes('file');
      conversion.discard([...path, 'file_url']);
      conversion.drop([...path, 'detail'], NOT_IN_CHAT);
      conversion.wrap(path, 'file', ['file_data', 'file_id', 'filename']);
    } else if (part.type !== 'refusal' && !(part.type === 'input_audio' && isObject(part.input_audio))) {
      refuse(path, `is a part of type ${JSON.stringify(part.type)}, which chat does not take`);
    }
  }
}
