/** JSON that is written as it is spelt, such as a 64-bit number or a value cut from another file. */
export class Raw {
  constructor(readonly text: string) {}
}
