- name: already-sorted
  args: [[abrb, cba, cdhm, clcvo, cw, dhm, ebiydn, evrbs, feyewo, fj, fq, ga, gcux, hbs, hhj, hki,
    iecou, iltxhm, iq, jymh, knyhz, kpsd, li, mfpzit, pdfb, pfoq, pk, pom, pw, rsmgo, sjgmf, sos,
    tio, tjgq, tw, uexiv, uiiu, vat, vloqrx, vom, vrjeo, wcm, wg, whit, xs, xtokvi, yg, yt, zaa,
    zt]]
  returns: ["abrb - 1", "cba - 1", "cdhm - 1", "clcvo - 1", "cw - 1", "dhm - 1", "ebiydn - 1",
    "evrbs - 1", "feyewo - 1", "fj - 1", "fq - 1", "ga - 1", "gcux - 1", "hbs - 1", "hhj - 1",
    "hki - 1", "iecou - 1", "iltxhm - 1", "iq - 1", "jymh - 1", "knyhz - 1", "kpsd - 1", "li - 1",
    "mfpzit - 1", "pdfb - 1", "pfoq - 1", "pk - 1", "pom - 1", "pw - 1", "rsmgo - 1", "sjgmf - 1",
    "sos - 1", "tio - 1", "tjgq - 1", "tw - 1", "uexiv - 1", "uiiu - 1", "vat - 1", "vloqrx - 1",
    "vom - 1", "vrjeo - 1", "wcm - 1", "wg - 1", "whit - 1", "xs - 1", "xtokvi - 1", "yg - 1",
    "yt - 1", "zaa - 1", "zt - 1"]
- name: reverse-sorted
  args: [[zurk, zssnbl, zksc, zkcj, zdvjd, xycifd, xswqra, xr, xfgl, xcing, usrjqn, us, ucczgu,
    tph, scb, rd, qzms, qxky, qpcmt, qp, qntusj, qna, qkdnl, qaqdek, ovlrg, ov, nvcwix, myw, mb,
    lzul, lpwzjh, ldkber, kxei, jotkr, jklik, izhwsx, ipolx, hqrgk, gi, flntwr, faeivh, edfynx,
    deuoq, cszbe, bzdrvi, bu, blrnrg, bgn, axqic, agjww]]
  returns: ["agjww - 1", "axqic - 1", "bgn - 1", "blrnrg - 1", "bu - 1", "bzdrvi - 1",
    "cszbe - 1", "deuoq - 1", "edfynx - 1", "faeivh - 1", "flntwr - 1", "gi - 1", "hqrgk - 1",
    "ipolx - 1", "izhwsx - 1", "jklik - 1", "jotkr - 1", "kxei - 1", "ldkber - 1", "lpwzjh - 1",
    "lzul - 1", "mb - 1", "myw - 1", "nvcwix - 1", "ov - 1", "ovlrg - 1", "qaqdek - 1",
    "qkdnl - 1", "qna - 1", "qntusj - 1", "qp - 1", "qpcmt - 1", "qxky - 1", "qzms - 1", "rd - 1",
    "scb - 1", "tph - 1", "ucczgu - 1", "us - 1", "usrjqn - 1", "xcing - 1", "xfgl - 1", "xr - 1",
    "xswqra - 1", "xycifd - 1", "zdvjd - 1", "zkcj - 1", "zksc - 1", "zssnbl - 1", "zurk - 1"]
- name: first-item-arrives-last
  args: [[b, c, d, e, f, g, h, a]]
  returns: ["a - 1", "b - 1", "c - 1", "d - 1", "e - 1", "f - 1", "g - 1", "h - 1"]
- name: last-item-arrives-first
  args: [[zest, bran, corn, date]]
  returns: ["bran - 1", "corn - 1", "date - 1", "zest - 1"]
- name: whole-alphabet
  args: [[b, h, d, t, m, "n", c, w, v, u, p, "y", k, l, g, a, i, f, r, x, s, z, q, e, j, o]]
  returns: ["a - 1", "b - 1", "c - 1", "d - 1", "e - 1", "f - 1", "g - 1", "h - 1", "i - 1",
    "j - 1", "k - 1", "l - 1", "m - 1", "n - 1", "o - 1", "p - 1", "q - 1", "r - 1", "s - 1",
    "t - 1", "u - 1", "v - 1", "w - 1", "x - 1", "y - 1", "z - 1"]
- name: ends-of-the-alphabet
  args: [[zz, a, za, z, aa, az, zzz, aaz, z, a]]
  returns: ["a - 2", "aa - 1", "aaz - 1", "az - 1", "z - 2", "za - 1", "zz - 1", "zzz - 1"]
- name: prefix-before-its-extension
  args: [[pea, peanut, pea, peanuts, peach]]
  returns: ["pea - 2", "peach - 1", "peanut - 1", "peanuts - 1"]
- name: chain-of-prefixes
  args: [[aaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaa, a, aaaaaa,
    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaa, aaa,
    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa,
    aaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa,
    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa,
    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaa, aaaaaaaaaaaaaaaa, aaaaaaaaaaa,
    aaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa,
    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa,
    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaa, aaaaaaaaaaaaaa,
    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaa, aaaaa,
    aaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaa,
    aaaaaaaaaaaa, aa, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaaaaaa,
    aaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaa,
    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa,
    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaa,
    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa,
    aaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa,
    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaa, aaaaaaaaaaaaaaaaaaaaaaaaa]]
  returns: ["a - 1", "aa - 1", "aaa - 1", "aaaa - 1", "aaaaa - 1", "aaaaaa - 1", "aaaaaaa - 1",
    "aaaaaaaa - 1", "aaaaaaaaa - 1", "aaaaaaaaaa - 1", "aaaaaaaaaaa - 1", "aaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa - 1"]
- name: prefix-with-larger-count
  args: [[car, carz, carz, car, carz, carz, carz, car, car, cara, car, car, car, car, car, cara,
    car, carz, carz, carz, car, car, car, car, car, car, carz, car, card, car, car, car, carz,
    car]]
  returns: ["car - 21", "cara - 2", "card - 1", "carz - 10"]
- name: differ-in-last-letter
  args: [[eszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyom,
    eszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyoz,
    eszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyoa,
    eszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyom,
    eszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyob]]
  returns: ["eszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyoa - 1",
    "eszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyob - 1",
    "eszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyom - 2",
    "eszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyoz - 1"]
- name: differ-in-first-letter
  args: [[qeszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyo,
    zeszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyo,
    aeszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyo,
    qeszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyo]]
  returns: ["aeszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyo - 1",
    "qeszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyo - 2",
    "zeszycidpyopumzgdpamntyyawoixzhsdkaaauramvgnxaqhyo - 1"]
- name: differ-in-a-middle-letter
  args: [[prhlhvhyojanrudfuxjdxkxwtqnqvgjjspqmsbphxzmnvflrwy,
    prhlhvhyojanrudfuxjdxkxwcqnqvgjjspqmsbphxzmnvflrwy,
    prhlhvhyojanrudfuxjdxkxwxqnqvgjjspqmsbphxzmnvflrwy,
    prhlhvhyojanrudfuxjdxkxwcqnqvgjjspqmsbphxzmnvflrwy]]
  returns: ["prhlhvhyojanrudfuxjdxkxwcqnqvgjjspqmsbphxzmnvflrwy - 2",
    "prhlhvhyojanrudfuxjdxkxwtqnqvgjjspqmsbphxzmnvflrwy - 1",
    "prhlhvhyojanrudfuxjdxkxwxqnqvgjjspqmsbphxzmnvflrwy - 1"]
- name: differ-at-many-depths
  args: [[mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmma, mmma, mz, mmmmmmmma, mmmz, mmmmmmmmmmmmmmmma,
    mmmmmmmmmmmma, mmmmmmmmmmmmmmmmz, mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmz, mmmmmmmmmmmmma, ma,
    mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmma, mmmma, mmmmmmmz, mmmmmmmmz, mmmmmmma, mmmmmmmmmmmmmz, mma,
    mmmmmmmmmmmmz, mmz, mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmz, mmmmz]]
  returns: ["ma - 1", "mma - 1", "mmma - 1", "mmmma - 1", "mmmmmmma - 1", "mmmmmmmma - 1",
    "mmmmmmmmmmmma - 1", "mmmmmmmmmmmmma - 1", "mmmmmmmmmmmmmmmma - 1",
    "mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmma - 1", "mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmma - 1",
    "mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmz - 1", "mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmz - 1",
    "mmmmmmmmmmmmmmmmz - 1", "mmmmmmmmmmmmmz - 1", "mmmmmmmmmmmmz - 1", "mmmmmmmmz - 1",
    "mmmmmmmz - 1", "mmmmz - 1", "mmmz - 1", "mmz - 1", "mz - 1"]
- name: later-letters-disagree
  args: [[ba, az, bza, baz, abz, aza, ca, bz]]
  returns: ["abz - 1", "az - 1", "aza - 1", "ba - 1", "baz - 1", "bz - 1", "bza - 1", "ca - 1"]
