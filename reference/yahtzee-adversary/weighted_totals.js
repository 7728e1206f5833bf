// Scores each of the 7,776 hands once. A kept die counts six times, so that
// every choice has a total over the same denominator and ties are exact.

function score(scores, hand) {
  const counts = [0, 0, 0, 0, 0, 0];
  for (const face of hand) counts[face - 1]++;
  const present = counts.map((count) => (count > 0 ? "x" : " ")).join("");
  const fiveAlike = counts.includes(5);
  const fullHouse = fiveAlike || (counts.includes(3) && counts.includes(2));
  const made = [fiveAlike, present.includes("xxxxx"), present.includes("xxxx"), fullHouse];
  return Math.max(0, ...scores.filter((_, i) => made[i]));
}

// Yields the sets of indices in lexicographic order.
function* choices(prefix, from) {
  if (prefix.length >= 2) yield prefix;
  for (let i = from; i < 5; i++) yield* choices([...prefix, i], i + 1);
}

function reRollDice(scores, dice) {
  const known = new Map();
  function total(chosen, hand) {
    if (hand.length === 5) {
      const key = hand.reduce((digits, face) => 10 * digits + face);
      if (!known.has(key)) known.set(key, score(scores, hand));
      return known.get(key);
    }
    if (!chosen.includes(hand.length)) return 6 * total(chosen, [...hand, dice[hand.length]]);
    return [1, 2, 3, 4, 5, 6].reduce((sum, face) => sum + total(chosen, [...hand, face]), 0);
  }

  let best = { sum: Infinity };
  for (const chosen of choices([], 0)) {
    const sum = total(chosen, []);
    if (sum < best.sum) best = { sum, chosen };
  }
  return best.chosen;
}

module.exports = { reRollDice };
