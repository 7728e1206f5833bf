function slug(title) {
  // NFD writes a letter and its accent as two characters.
  const plain = title.normalize("NFD").replace(/\p{Mark}/gu, "");
  const words = plain.toLowerCase().match(/[a-z0-9]+/g);
  if (words === null) throw new RangeError("the title has no letters or digits");
  return words.join("-");
}

function uniqueSlug(title, taken) {
  const base = slug(title);
  let candidate = base;
  for (let n = 2; taken.includes(candidate); n++) candidate = `${base}-${n}`;
  return candidate;
}

module.exports = { slug, uniqueSlug };
