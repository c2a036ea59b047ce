/** Three significant figures, or a dash for a missing or non-finite number. */
export function formatNumber(number: number | null): string {
  return number !== null && Number.isFinite(number) ? String(Number(number.toPrecision(3))) : '-';
}

export function printRow(name: string, ...cells: (string | number)[]): void {
  console.log(name.padEnd(36) + cells.map((cell) => ` ${String(cell).padStart(10)}`).join(''));
}
