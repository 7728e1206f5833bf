function slug(title) {
  throw new Error("not written yet");
}

function uniqueSlug(title, taken) {
  throw new Error("not written yet");
}

module.exports = { slug, uniqueSlug };
