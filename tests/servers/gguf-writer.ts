// The GGUF container, version 3: a header, typed metadata, a table of tensors, then their aligned data.
const TYPES = { u32: 4, i32: 5, f32: 6, bool: 7, string: 8, array: 9 };
const ALIGNMENT = 32;
const TENSOR_F32 = 0;

const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const padded = (bytes) =>
  Buffer.concat([bytes, Buffer.alloc((ALIGNMENT - (bytes.length % ALIGNMENT)) % ALIGNMENT)]);

function typed(value): [type: number, bytes: Buffer] {
  if (typeof value === 'string') return [TYPES.string, string(value)];
  if (typeof value === 'boolean') return [TYPES.bool, Buffer.of(Number(value))];
  if (value instanceof Float32Array) return [TYPES.f32, Buffer.from(value.buffer)];
  if (Number.isInteger(value)) return [TYPES.u32, u32(value)];
  if (typeof value === 'number') return [TYPES.f32, Buffer.from(Float32Array.of(value).buffer)];
  const [type, encode] = typeof value[0] === 'string' ? [TYPES.string, string] : [TYPES.i32, u32];
  return [TYPES.array, Buffer.concat([u32(type), u64(value.length), ...value.map(encode)])];
}

/** A vector, or a matrix as an array of rows. */
function asF32(values) {
  const shape = Array.isArray(values[0]) ? [values[0].length, values.length] : [values.length];
  return { shape, type: TENSOR_F32, bytes: Buffer.from(Float32Array.from(values.flat()).buffer) };
}

/** A tensor is an array of numbers or of rows, or `{ shape, type, bytes }`. */
export function writeGguf(metadata: Record<string, unknown>, tensors: Record<string, unknown>) {
  const header = [
    Buffer.from('GGUF'),
    u32(3),
    u64(Object.keys(tensors).length),
    u64(Object.keys(metadata).length),
  ];
  for (const [key, value] of Object.entries(metadata)) {
    const [type, bytes] = typed(value);
    header.push(string(key), u32(type), bytes);
  }
  const data = [];
  let offset = 0;
  for (const [name, values] of Object.entries(tensors)) {
    const { shape, type, bytes } = Array.isArray(values) ? asF32(values) : values;
    header.push(string(name), u32(shape.length), ...shape.map(u64), u32(type), u64(offset));
    data.push(padded(bytes));
    offset += data.at(-1).length;
  }
  return Buffer.concat([padded(Buffer.concat(header)), ...data]);
}
