// Adds up the jumps and goes round the ring once at the end, as an ES module.

export function board(prices, screens = 1) {
  if (prices.length % screens !== 0) throw new Error("invalid board");
  return Array.from({ length: prices.length / screens }, (_, i) => prices.slice(i * screens, (i + 1) * screens));
}

export function price(pattern, steps, prices, start = 0, screens = 1) {
  const squares = board(prices, screens);
  let position = start;
  for (let step = 0; step < steps; step++) position += pattern[step % pattern.length];
  return squares[position % squares.length][steps % screens];
}
