export const isPlainName = (name: string): boolean => /^[\w-]+$/.test(name);

/** The nearest plain name, unless nothing of the name would be left. */
export function toPlainName(name: string, longest: number): string | undefined {
  const unaccented = name.trim().normalize('NFKD').replace(/\p{M}/gu, '');
  const plain = unaccented.replace(/[^\w-]+/g, '_').slice(0, longest);
  return /[^_]/.test(plain) ? plain : undefined;
}
