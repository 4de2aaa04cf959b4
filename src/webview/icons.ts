/** Strokes on a grid of 16. */
const PATHS = {
  run: 'M4.5 2.5v11l8.5-5.5z',
  stop: 'M3.5 3.5h9v9h-9z',
  compare: 'M2.5 5h11M11 2.5L13.5 5 11 7.5M13.5 11h-11M5 8.5L2.5 11 5 13.5',
  history: 'M2.5 8a5.5 5.5 0 1 0 1.4-3.7M3.5 1.8v2.9h2.9M8 5v3.3l2.2 1.4',
  continue: 'M13 3.5v4a2 2 0 0 1-2 2H3.5M6.5 6.5l-3 3 3 3',
  valid: 'M3 8.5l3.2 3.2L13 4.8',
  invalid: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4',
  warning: 'M8 2.2l6.3 11.3H1.7zM8 6.5v3.3M8 11.6v.1',
  retry: 'M13.5 8a5.5 5.5 0 1 1-1.4-3.7M12.5 1.8v2.9H9.6',
  step: 'M8 2.5L13.5 8 8 13.5 2.5 8z',
  call: 'M6 2.5c-3 0-.5 5.5-3.5 5.5C5.5 8 3 13.5 6 13.5M10 2.5c3 0 .5 5.5 3.5 5.5-3 0-.5 5.5-3.5 5.5',
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const make = (tag: string) => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const svg = make('svg');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(make('path')).setAttribute('d', PATHS[name]);
  return svg;
}
