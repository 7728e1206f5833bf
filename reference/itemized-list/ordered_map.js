// Counts the sorted items in a Map, which keeps its keys in the order they came.

function generateList(items) {
  const counts = new Map();
  for (const item of [...items].sort()) {
    counts.set(item, (counts.get(item) ?? 0) + 1);
  }
  return Array.from(counts, ([item, count]) => `${item} - ${count}`);
}
