format: 1
title: Press Your Luck
source: SPOJ PROG0538 "Press Your Luck", by Peter Dawyndt (2015)
points: 100
limits: {time: 10s, memory: 1536MiB, source: 50000B}
statement: |
  The board of a game show is a ring of squares. Every square has the same
  number of screens, each with a price on it, and shows one screen at a time. A
  light jumps around the ring by a repeating pattern, and at each jump every
  square turns to its next screen. Work out which price is lit when it stops.

  ## Task

  Write two functions.

  `board(prices, screens=1)` cuts `prices` into consecutive groups of `screens`
  and returns them, in order, as a list of lists of strings. Each group is a
  square, and its strings are that square's screens from first to last.

  `price(pattern, steps, prices, start=0, screens=1)` returns the string that is
  lit after `steps` jumps on the board made from `prices` and `screens`.

  - Squares are numbered from 0. The light begins on square `start`, with every
    square on its first screen.
  - The first jump moves the light forward by the first number of `pattern`, the
    second jump by the second, and so on. The pattern starts over when it runs
    out.
  - After the last square comes square 0, and after a square's last screen comes
    its first.

  When the number of prices is not a multiple of `screens`, both functions raise
  an error with the message `invalid board`. In Python that is an
  `AssertionError`. In Go, return it as a last `error` result, or panic. In
  other languages, throw an exception with that message.

  In Python, `prices` and `pattern` each arrive as a list or as a tuple, and
  `board` returns lists either way: a list of tuples is a wrong answer.
  Arguments may be passed by keyword or left out, so keep the names and defaults
  above. In a language without defaults, take every parameter, in that order.

  A solution may use the Dutch names instead: `spelbord(prijzen, schermen=1)`
  and `prijs(patroon, stappen, prijzen, start=0, schermen=1)`, with the message
  `ongeldig spelbord`.

  ## Bounds

  - `prices` has 1 to 1,000 strings, which may repeat and need not be amounts.
  - `screens` is from 1 to 1,000.
  - `pattern` has 1 to 50 numbers, each from 1 to 1,000.
  - `steps` is from 0 to 100,000.
  - `start` is a square of the board. One sample counts once around the ring: it
    starts at 4 on a board of four squares, which is square 0.

  ## Example

  With 2 screens, the prices `a b c d e f` make the board
  `[[a, b], [c, d], [e, f]]`. Take the pattern `[1, 4]` and start on square 2:

      jumps   moves by   square   screen   lit
      0                  2        first    e
      1       1          0        second   b
      2       4          1        first    c
      3       1          2        second   f

  With `steps` 3, the answer is `f`.
translations:
  nl:
    title: Beproef je geluk
    statement: |
      Het spelbord van een spelshow is een ring van vakken. Elk vak heeft evenveel
      schermen, met op elk scherm een prijs, en toont één scherm tegelijk. Een
      lichtje springt volgens een herhalend patroon over de ring, en bij elke sprong
      schakelt elk vak over naar zijn volgende scherm. Bepaal welke prijs oplicht
      wanneer het lichtje stopt.

      ## Opgave

      Schrijf twee functies.

      `spelbord(prijzen, schermen=1)` verdeelt `prijzen` in opeenvolgende groepen
      van `schermen` stuks en geeft die in volgorde terug, als een lijst van lijsten
      van strings. Elke groep is een vak, en de strings zijn de schermen van dat
      vak, van het eerste tot het laatste.

      `prijs(patroon, stappen, prijzen, start=0, schermen=1)` geeft de string terug
      die oplicht na `stappen` sprongen op het spelbord dat bij `prijzen` en
      `schermen` hoort.

      - De vakken zijn genummerd vanaf 0. Het lichtje begint op vak `start`, en elk
        vak toont dan zijn eerste scherm.
      - Bij de eerste sprong gaat het lichtje zoveel vakken vooruit als het eerste
        getal van `patroon` aangeeft, bij de tweede sprong zoveel als het tweede,
        enzovoort. Na het laatste getal begint het patroon opnieuw.
      - Na het laatste vak komt vak 0, en na het laatste scherm van een vak komt het
        eerste.

      Als het aantal prijzen geen veelvoud is van `schermen`, melden beide functies
      een fout met de boodschap `ongeldig spelbord`. In Python is dat een
      `AssertionError`. Geef de fout in Go terug als laatste resultaat, van het type
      `error`, of gebruik `panic`. Gooi in andere talen een exceptie met die
      boodschap.

      In Python zijn `prijzen` en `patroon` elk een lijst of een tuple, en geeft
      `spelbord` in beide gevallen lijsten terug: een lijst van tuples is fout.
      Argumenten kunnen met hun naam worden doorgegeven of worden weggelaten, dus
      behoud de namen en standaardwaarden hierboven. Neem in een taal zonder
      standaardwaarden alle parameters op, in die volgorde.

      Een oplossing mag ook de Engelse namen gebruiken: `board(prices, screens=1)`
      en `price(pattern, steps, prices, start=0, screens=1)`, met de boodschap
      `invalid board`.

      ## Grenzen

      - `prijzen` bevat 1 tot en met 1000 strings. Die mogen meermaals voorkomen en
        hoeven geen bedragen te zijn.
      - `schermen` is minstens 1 en hoogstens 1000.
      - `patroon` bevat 1 tot en met 50 getallen, elk van 1 tot en met 1000.
      - `stappen` is minstens 0 en hoogstens 100 000.
      - `start` is een vak van het spelbord. Eén voorbeeld telt de ring helemaal
        rond: het start op 4 bij een spelbord van vier vakken, en dat is vak 0.

      ## Voorbeeld

      Met 2 schermen vormen de prijzen `a b c d e f` het spelbord
      `[[a, b], [c, d], [e, f]]`. Neem het patroon `[1, 4]` en begin op vak 2:

          sprongen   vooruit   vak   scherm   licht op
          0                    2     eerste   e
          1          1         0     tweede   b
          2          4         1     eerste   c
          3          1         2     tweede   f

      Als `stappen` 3 is, is het antwoord `f`.
    names:
      board: spelbord
      price: prijs
      prices: prijzen
      screens: schermen
      pattern: patroon
      steps: stappen
    messages:
      invalid board: ongeldig spelbord
functions:
  - name: board
    params:
      - &prices {name: prices, type: sequence<string>, length: [1, 1000], items: {length: [1, 20], alphabet: " -~"}}
      - &screens {name: screens, type: int, default: 1, range: [1, 1000]}
    returns: list<list<string>>
    raises: true
  - name: price
    params:
      - {name: pattern, type: sequence<int>, length: [1, 50], items: {range: [1, 1000]}}
      - {name: steps, type: int, range: [0, 100000]}
      - *prices
      - {name: start, type: int, default: 0, range: [0, 999]}
      - *screens
    where:
      - start == 0 or (start + 1) * screens <= len(prices)
    returns: string
    raises: true
samples:
  - call: board
    args:
      - &P !tuple [$100, $200, $300, $400, $500, $600, $700, $800,
                   $900, $1000, whammy, $1100, $1200, $1300, $1400, $1500]
    returns: [[$100], [$200], [$300], [$400], [$500], [$600], [$700], [$800],
              [$900], [$1000], [whammy], [$1100], [$1200], [$1300], [$1400], [$1500]]
  - call: board
    args: [*P]
    kwargs: {screens: 2}
    returns: [[$100, $200], [$300, $400], [$500, $600], [$700, $800],
              [$900, $1000], [whammy, $1100], [$1200, $1300], [$1400, $1500]]
  - call: board
    args: [*P]
    kwargs: {screens: 4}
    returns: [[$100, $200, $300, $400], [$500, $600, $700, $800],
              [$900, $1000, whammy, $1100], [$1200, $1300, $1400, $1500]]
  - call: board
    args: [*P]
    kwargs: {screens: 3}
    raises: {type: AssertionError, message: invalid board}
  - call: price
    kwargs: {pattern: [1, 3, 7], steps: 1, prices: *P, screens: 2}
    returns: $400
  - call: price
    kwargs: {pattern: [1, 3, 7], steps: 2, prices: *P, screens: 2, start: 1}
    returns: whammy
  - call: price
    kwargs: {pattern: [5, 2, 9, 3], steps: 20, prices: *P, screens: 4, start: 4}
    out_of_bounds: true
    returns: $1200
# board has fewer cases than price, so those in which it returns a list weigh more, here and in cases/.
# That gives each function about half of the points. Together, the cases that pass board a tuple weigh as much as
# those that pass it a list.
hidden:
  - name: board-from-a-list
    weight: 2
    call: board
    args: [[$5550, $4000, $5950, $6100, $6750, $6950]]
    kwargs: {screens: 3}
    returns: [[$5550, $4000, $5950], [$6100, $6750, $6950]]
  - name: board-one-square
    weight: 5
    call: board
    args: [*P]
    kwargs: {screens: 16}
    returns: [[$100, $200, $300, $400, $500, $600, $700, $800, $900, $1000, whammy, $1100, $1200,
      $1300, $1400, $1500]]
  - name: board-more-screens-than-prices
    call: board
    args: [*P]
    kwargs: {screens: 32}
    raises: {type: AssertionError, message: invalid board}
  - name: price-both-defaults
    call: price
    kwargs: {pattern: [2, 5], steps: 5, prices: *P}
    returns: $100
  - name: price-no-jumps
    call: price
    kwargs: {pattern: [3, 1], steps: 0, prices: *P, screens: 2, start: 5}
    returns: whammy
  - name: price-invalid-board
    call: price
    kwargs: {pattern: [1, 2], steps: 4, prices: *P, screens: 5}
    raises: {type: AssertionError, message: invalid board}
  - name: price-part-of-a-round-left
    call: price
    kwargs: {pattern: [4, 1, 6], steps: 23, prices: *P, screens: 2, start: 7}
    returns: $400
  - name: price-pattern-as-a-tuple
    call: price
    kwargs: {pattern: !tuple [2, 7, 4, 1, 3], steps: 13, prices: *P, screens: 4, start: 2}
    returns: $600
