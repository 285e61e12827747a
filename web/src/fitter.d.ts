/** As in binary.d.ts, for the module that fits shapes. */
export const packed: string;
