// Narrows the sorted data to one half at a time, in the TopCoder class form.

class FractionPoints {
  findPoint(data, numerator, denominator) {
    let part = [...data].sort((a, b) => a - b);
    for (let middle = denominator / 2; middle > 1; middle /= 2) {
      const half = Math.floor(part.length / 2);
      part = numerator < middle ? part.slice(0, half) : part.slice(part.length - half);
      numerator %= middle;
    }
    return (part[(part.length - 1) >> 1] + part[part.length >> 1]) / 2;
  }
}
