// Testing through a Batch API: `pack` the cases or `repack` them, take a `Job` for each part to its end, then `collect`.

export { collect } from './collect';
export { forEvery, hitQueueLimit, Job } from './job';
export { forPacking, requireBatchApi, TIER } from './lines';
export { pack, repack, type Packed } from './pack';
export { Folder, isBegun, type State } from './state';
export { waitFor } from './wait';
