import { currentDate, type LintOptions } from '../lint/lint';
import { allowsComments } from '../kinds/kind';
import { lintBaseUrl, lintProvider, type EndpointChoice } from './endpoint';
import { modelIdOf, type RequestFile } from './request-file';

/** A file's options by its name and llmreq.json. Before a run, the choice names the resolved endpoint. */
export function lintOptionsFor(file: RequestFile, choice?: EndpointChoice, today = currentDate()): LintOptions {
  return {
    kind: file.kind,
    provider: lintProvider(file, choice),
    baseUrl: lintBaseUrl(file, choice),
    today,
    commentsAllowed: allowsComments(file.path),
    models: file.config.data.models,
    rules: file.config.rulesFor(file.path, modelIdOf(file)),
  };
}
