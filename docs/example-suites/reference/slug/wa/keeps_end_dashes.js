// Punctuation at either end of the title leaves a dash there.
function slug(title) {
  const plain = title.normalize("NFD").replace(/\p{Mark}/gu, "");
  const dashed = plain.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  if (dashed === "" || dashed === "-") throw new RangeError("the title has no letters or digits");
  return dashed;
}

function uniqueSlug(title, taken) {
  const base = slug(title);
  let candidate = base;
  for (let n = 2; taken.includes(candidate); n++) candidate = `${base}-${n}`;
  return candidate;
}

module.exports = { slug, uniqueSlug };
