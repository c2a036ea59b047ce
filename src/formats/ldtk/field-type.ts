/**
 * Whether the `__type` of a field is one of `itemTypes` or an array of one. The comparison is exact,
 * because an enum's type contains its user-defined name, as in `LocalEnum.CardinalPoint`.
 */
export function isFieldType(type: unknown, ...itemTypes: string[]): boolean {
  return itemTypes.some((itemType) => type === itemType || type === `Array<${itemType}>`);
}
