// The part of the address after #, which names a page. main.js reads it.

export function address(fields) {
  return `#${new URLSearchParams(fields)}`;
}
