package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
)

// sampler draws the arguments of one call. It remembers what it drew, since
// mistakes hide where values tie, repeat or nearly do.
type sampler struct {
	*rand.Rand
	// size is how far lengths go beyond their least, and room how many values an argument may still take.
	size, room int
	// strategy and spread shape most of an argument's numbers, so that they have something in common.
	strategy strategy
	spread   uint64
	// variety is how many of an alphabet's letters an argument uses.
	variety int
	// deepest bounds the levels of a tree.
	deepest int
	// object gives an object of a class, in a sequence of calls. It gives nil if there is none to pass.
	object func(class string) value.Value

	numbers []int64
	words   []string
}

// sizes repeats the small sizes to make them likelier. The first calls choose only from its front.
var sizes = []int{1, 2, 2, 3, 3, 4, 4, 4, 6, 6, 6, 8, 8, 8, 12, 12, 16, 16, 24, 24, 40, 60, 60, 150, 1000, largestInput}

func (g *Calls) newSampler(seed uint64, index int) *sampler {
	d := &sampler{Rand: rand.New(rand.NewPCG(seed, uint64(index))), deepest: g.deepestTree}
	d.size = pick(d, sizes[:min(4+index/2, len(sizes))])
	return d
}

func pick[T any](d *sampler, from []T) T { return from[d.IntN(len(from))] }

func (d *sampler) chance(p float64) bool { return d.Float64() < p }

// loosen readies the sampler to meet a condition on some arguments.
func (d *sampler) loosen(args []value.Value) {
	if d.chance(0.1) {
		d.size = min(2*d.size, largestInput)
	}
	d.numbers = d.numbers[:0]
	for _, arg := range args {
		items, isCollection := value.Items(arg)
		if s, ok := arg.(string); ok {
			d.numbers = append(d.numbers, int64(len([]rune(s))))
		} else if i, ok := arg.(int64); ok {
			d.numbers = append(d.numbers, i)
		} else if isCollection {
			d.numbers = append(d.numbers, int64(length(arg)))
		}
		if len(items) > 0 {
			if i, ok := pick(d, items).(int64); ok {
				d.numbers = append(d.numbers, i)
			}
		}
	}
}

func (d *sampler) argument(param problem.Param) value.Value {
	d.chooseStyle()
	return d.value(param.Type, param.Bounds)
}

// chooseStyle readies the sampler for a new argument.
func (d *sampler) chooseStyle() {
	d.room = largestInput
	d.strategy = pick(d, strategies)
	d.spread = pick(d, []uint64{1, 2, 3, 5, 10, 30, 100})
	d.variety = pick(d, []int{1, 2, 2, 3, 5, 1 << 20, 1 << 20})
}

func (d *sampler) value(t value.Type, b bounds.Bounds) value.Value {
	d.room--
	if t.Kind == value.KindOptional && d.chance(0.2) {
		return nil
	}
	if b.Choices != nil {
		return pick(d, b.Choices)
	}
	t = bounds.Held(t)
	switch t.Kind {
	case value.KindBool:
		return d.chance(0.5)
	case value.KindInt:
		return d.int(intRange(b))
	case value.KindBigInt:
		return d.bigInt(b)
	case value.KindFloat:
		return d.float(floatRange(b))
	case value.KindString:
		return d.string(b)
	case value.KindObject:
		return d.object(t.Name)
	case value.KindTree:
		return d.tree(t, b)
	case value.KindTuple, value.KindRecord:
		parts := make([]value.Value, len(t.Args))
		for i, part := range t.Args {
			parts[i] = d.value(part, b.Item(t, i))
		}
		return t.Collect(parts)
	}
	return d.collection(t, b)
}

func (d *sampler) length(b bounds.Bounds) int {
	allowed := lengthRange(b)
	allowed.High = allowed.Clamp(d.room)
	n := allowed.Low + d.IntN(min(allowed.High-allowed.Low, d.size)+1)
	switch roll := d.Float64(); {
	case roll < 0.15 && len(d.numbers) > 0:
		if tie := pick(d, d.numbers); tie <= int64(allowed.Low+4*d.size) && allowed.Has(int(tie)) {
			n = int(tie)
		}
	case roll < 0.45:
		n = allowed.Clamp(allowed.Low + d.size)
	}
	d.numbers = append(d.numbers, int64(n))
	return n
}

func (d *sampler) collection(t value.Type, b bounds.Bounds) value.Value {
	items := d.items(t, b)
	if t.Kind == value.KindSequence && d.chance(0.5) {
		return value.Tuple(items)
	}
	return value.Collect(t.Kind, items)
}

// items draws what a collection holds. For a tree, those are its values from left to right.
func (d *sampler) items(t value.Type, b bounds.Bounds) []value.Value {
	n := d.length(b)
	itemType := t.Item(0)
	itemBounds := b.Item(t, 0)
	unique := b.Distinct || t.Kind == value.KindSet || t.Kind == value.KindMap
	// Items after the first fresh ones are copies of those.
	fresh := n
	if !unique && d.chance(0.3) {
		fresh = 1 + d.IntN(min(n, 4)+1)
	}
	items, cost := []value.Value{}, 0
	for round := 0; len(items) < n && round < 12; round++ {
		for len(items) < n && (d.room > 0 || len(items) < lengthRange(b).Low) {
			if len(items) < fresh {
				before := d.room
				items = append(items, d.value(itemType, itemBounds))
				cost = max(cost, before-d.room)
			} else {
				items = append(items, pick(d, items[:fresh]))
				d.room -= cost
			}
		}
		if unique {
			// Drop the repeats, and draw their replacements from a wider choice.
			items = bounds.Unique(t.Kind, items)
			d.strategy = anywhere
			d.variety *= 2
		}
	}
	least := lengthRange(b).Low
	freeInts := itemType.Kind == value.KindInt && itemBounds.Choices == nil
	if unique && freeInts && len(items) < least {
		items = filled(items, least, intRange(itemBounds))
	}
	if !unique && freeInts && len(items) > 1 && d.chance(0.12) {
		d.flatten(items, intRange(itemBounds))
	}
	switch roll := d.Float64(); {
	case b.Sorted || roll < 0.1:
		slices.SortFunc(items, value.Order)
	case roll < 0.15:
		slices.SortFunc(items, func(a, b value.Value) int { return value.Order(b, a) })
	default:
		d.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	}
	return items
}

func (d *sampler) string(b bounds.Bounds) string {
	alphabet := letters(b)
	letter := func() rune {
		if d.variety > 1 && d.chance(0.05) {
			return alphabet[len(alphabet)-1]
		}
		return alphabet[d.IntN(min(d.variety, len(alphabet)))]
	}
	var word []rune
	if len(d.words) > 0 && d.chance(0.35) {
		word = d.similarWord([]rune(pick(d, d.words)), letter)
	}
	if word == nil || !lengthRange(b).Has(len(word)) || !b.Allows(value.Type{Kind: value.KindString}, string(word)) {
		word = make([]rune, d.length(b))
		for i := range word {
			word[i] = letter()
		}
	}
	d.room -= len(word)
	d.words = append(d.words, string(word))
	return string(word)
}

// similarWord returns a word as it is, or its start or end, or one that is longer or differs in a letter.
func (d *sampler) similarWord(word []rune, letter func() rune) []rune {
	at := d.IntN(len(word) + 1)
	switch d.IntN(6) {
	case 0:
		return word[:at]
	case 1:
		return word[at:]
	case 2:
		return append(word, letter())
	case 3:
		if at < len(word) {
			word[at] = letter()
		}
	}
	return word
}
