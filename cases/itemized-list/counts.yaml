- name: first-two-digit-count
  args: [[rice, rice, rice, rice, rice, rice, rice, rice, rice, rice]]
  returns: ["rice - 10"]
- name: counts-around-a-new-digit
  args: [[pea, pea, nut, oat, oat, pea, oat, oat, nut, pea, pea, pea, oat, nut, oat, oat, nut,
    nut, nut, pea, nut, pea, pea, nut, oat, pea, oat, oat, nut, oat]]
  returns: ["nut - 9", "oat - 11", "pea - 10"]
- name: largest-count
  args: [[z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z,
    z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z, z]]
  returns: ["z - 50"]
- name: one-odd-item-last
  args: [[salt, salt, salt, salt, salt, salt, salt, salt, salt, salt, salt, salt, salt, salt,
    salt, salt, salt, salt, salt, salt, salt, salt, salt, salt, salt, salt, salt, salt, salt,
    salt, salt, salt, salt, salt, salt, salt, salt, salt, salt, salt, salt, salt, salt, salt,
    salt, salt, salt, salt, salt, pepper]]
  returns: ["pepper - 1", "salt - 49"]
- name: one-odd-item-first
  args: [[tea, coffee, coffee, coffee, coffee, coffee, coffee, coffee, coffee, coffee, coffee,
    coffee, coffee, coffee, coffee, coffee, coffee, coffee, coffee, coffee, coffee, coffee,
    coffee, coffee, coffee, coffee, coffee, coffee, coffee, coffee, coffee, coffee, coffee,
    coffee, coffee, coffee, coffee, coffee, coffee, coffee, coffee, coffee, coffee, coffee,
    coffee, coffee, coffee, coffee, coffee, coffee]]
  returns: ["coffee - 49", "tea - 1"]
- name: one-odd-item-in-the-middle
  args: [[bun, bun, bun, bun, bun, bun, bun, bun, bun, bun, bun, bun, bun, bun, bun, bun, bun,
    bun, bun, bun, bun, bun, bun, bun, bud, bun, bun, bun, bun, bun, bun, bun, bun, bun, bun, bun,
    bun, bun, bun, bun, bun, bun, bun, bun, bun, bun, bun, bun, bun, bun]]
  returns: ["bud - 1", "bun - 49"]
- name: round-counts
  args: [[lime, lime, lime, lime, lime, lime, lime, lemon, lime, lime, lime, lemon, lime, lemon,
    lemon, lemon, lime, lemon, lemon, lemon, lemon, lemon, lemon, lemon, lemon, lime, lemon, lime,
    lemon, lime, lemon, lemon, lime, lime, lime, lemon, lemon, lemon, lemon, lime, lemon, lemon,
    lemon, lemon, lemon, lemon, lime, lemon, lemon, lemon]]
  returns: ["lemon - 30", "lime - 20"]
- name: large-round-count
  args: [[corn, corn, corn, corn, bean, bean, corn, corn, corn, leek, corn, corn, corn, corn,
    corn, corn, leek, corn, corn, corn, corn, corn, corn, bean, corn, corn, corn, corn, bean,
    corn, corn, corn, corn, corn, corn, corn, corn, corn, corn, corn, corn, corn, corn, corn,
    bean, corn, corn, bean, bean]]
  returns: ["bean - 7", "corn - 40", "leek - 2"]
- name: two-items-alternating
  args: [[soap, milk, soap, milk, soap, milk, soap, milk, soap, milk, soap, milk, soap, milk,
    soap, milk, soap, milk, soap, milk, soap, milk, soap, milk, soap, milk, soap, milk, soap,
    milk, soap, milk, soap, milk, soap, milk, soap, milk, soap, milk, soap, milk, soap, milk,
    soap, milk, soap, milk, soap, milk]]
  returns: ["milk - 25", "soap - 25"]
- name: every-item-twice
  args: [[iykt, yrhc, kngi, xbce, xbce, kdjh, afgk, cjjx, vnsg, ldgs, kngi, pdvm, fnsi, ktmj,
    qbmg, fywt, ldgs, tywp, vdmr, tywp, afgk, ffrg, bxje, sgso, lvrp, jqpa, earb, gbjc, sgso,
    pdvm, earb, yrhc, qilk, fnsi, lvrp, qilk, qbmg, gbjc, vnsg, zsze, jqpa, zsze, ffrg, bxje,
    cjjx, vdmr, fywt, kdjh, ktmj, iykt]]
  returns: ["afgk - 2", "bxje - 2", "cjjx - 2", "earb - 2", "ffrg - 2", "fnsi - 2", "fywt - 2",
    "gbjc - 2", "iykt - 2", "jqpa - 2", "kdjh - 2", "kngi - 2", "ktmj - 2", "ldgs - 2",
    "lvrp - 2", "pdvm - 2", "qbmg - 2", "qilk - 2", "sgso - 2", "tywp - 2", "vdmr - 2",
    "vnsg - 2", "xbce - 2", "yrhc - 2", "zsze - 2"]
- name: counts-rise-with-the-order
  args: [[nmz, rjr, rjr, aaz, nmz, ukb, rjr, kom, kom, jxt, ukb, ukb, nmz, rjr, jxt, iwp, kdg,
    kmc, ukb, kmc, kom, ukb, nmz, kmc, nmz, kdg, nmz, iwp, rjr, ukb, kdg, kom, ukb, kmc, ukb, nmz,
    rjr, rjr, kmc, kom, kdg, rjr, ukb, kom, jxt]]
  returns: ["aaz - 1", "iwp - 2", "jxt - 3", "kdg - 4", "kmc - 5", "kom - 6", "nmz - 7",
    "rjr - 8", "ukb - 9"]
- name: counts-fall-with-the-order
  args: [[zlppe, egerx, dwqtj, auajy, yeekj, auajy, dwqtj, cqvff, egerx, dwqtj, azhmc, auajy,
    cqvff, egerx, yeekj, dwqtj, dqyzk, auajy, ircxc, azhmc, auajy, cqvff, dqyzk, dqyzk, dqyzk,
    auajy, cqvff, ircxc, dqyzk, azhmc, cqvff, auajy, azhmc, azhmc, auajy, azhmc, dwqtj, dqyzk,
    cqvff, azhmc, azhmc, egerx, ircxc, cqvff, auajy]]
  returns: ["auajy - 9", "azhmc - 8", "cqvff - 7", "dqyzk - 6", "dwqtj - 5", "egerx - 4",
    "ircxc - 3", "yeekj - 2", "zlppe - 1"]
- name: repeat-at-both-ends
  args: [[melon, yzb, wwx, pvm, pgd, iud, iuh, nkr, agq, rlf, mfk, ovu, coh, smf, eyt, dtq, kqu,
    gsx, vvw, aut, chp, fje, xhh, qcz, mqf, wul, oet, afq, osa, txu, bcy, mzn, jwj, rxb, mxr, ims,
    ein, ndv, otc, mft, zgj, fqy, ntr, ixc, qul, kpv, jih, hig, phw, melon]]
  returns: ["afq - 1", "agq - 1", "aut - 1", "bcy - 1", "chp - 1", "coh - 1", "dtq - 1",
    "ein - 1", "eyt - 1", "fje - 1", "fqy - 1", "gsx - 1", "hig - 1", "ims - 1", "iud - 1",
    "iuh - 1", "ixc - 1", "jih - 1", "jwj - 1", "kpv - 1", "kqu - 1", "melon - 2", "mfk - 1",
    "mft - 1", "mqf - 1", "mxr - 1", "mzn - 1", "ndv - 1", "nkr - 1", "ntr - 1", "oet - 1",
    "osa - 1", "otc - 1", "ovu - 1", "pgd - 1", "phw - 1", "pvm - 1", "qcz - 1", "qul - 1",
    "rlf - 1", "rxb - 1", "smf - 1", "txu - 1", "vvw - 1", "wul - 1", "wwx - 1", "xhh - 1",
    "yzb - 1", "zgj - 1"]
- name: only-last-item-repeats
  args: [[wine, beer, cider, wine, wine]]
  returns: ["beer - 1", "cider - 1", "wine - 3"]
- name: only-first-item-repeats
  args: [[ale, rum, gin, ale]]
  returns: ["ale - 2", "gin - 1", "rum - 1"]
- name: repeats-in-separate-runs
  args: [[jam, jam, tea, tea, tea, jam, bun, bun, tea, jam, jam]]
  returns: ["bun - 2", "jam - 5", "tea - 4"]
- name: counts-in-the-teens
  args: [[cod, cod, cod, bass, cod, eel, eel, bass, bass, cod, eel, eel, cod, eel, bass, cod, cod,
    eel, bass, eel, bass, bass, eel, cod, cod, eel, bass, bass, cod, cod, eel, eel, eel, eel, eel,
    cod, eel, eel, cod, bass, cod, bass, eel, bass, cod, eel, bass, bass, bass, eel]]
  returns: ["bass - 15", "cod - 16", "eel - 19"]
