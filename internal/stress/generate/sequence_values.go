package generate

import (
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// valuePool draws the arguments of a scene. They are few and small, so that keys repeat and containers fill up.
type valuePool struct {
	*sampler
	// most is how many values of one kind are drawn before they start to repeat.
	most int
	// smallShare is how many of the arguments keep near to 0, and reach how near.
	smallShare float64
	reach      uint64
	// longest is how far lengths go beyond their least.
	longest int
	// drawn has the values so far, by their type and bounds. So a key that one method stores is one that another seeks.
	drawn map[string][]value.Value
}

func newValuePool(d *sampler) *valuePool {
	d.numbers = nil
	d.words = nil
	return &valuePool{
		sampler:    d,
		most:       pick(d, []int{2, 3, 4, 6, 12, 40}),
		smallShare: pick(d, []float64{1, 1, 1, 0.8, 0.2}),
		reach:      pick(d, []uint64{3, 9, 9, 30}),
		longest:    pick(d, []int{1, 2, 2, 3, 4, 8, 30}),
		drawn:      map[string][]value.Value{},
	}
}

func (p *valuePool) argument(f *problem.Function, param problem.Param) value.Value {
	p.size = p.longest
	if f.IsConstructor() {
		return p.draw(param, pick(p.sampler, []uint64{1, 2, 3, 3, 4, 6, 10, 40}))
	}
	if param.Type.Has(value.KindObject) || param.Type.Kind == value.KindBool {
		return p.draw(param, p.reach)
	}
	kind := param.Type.String() + ": " + param.Bounds.Describe(param.Type)
	i := p.IntN(p.most)
	if i < len(p.drawn[kind]) {
		return p.drawn[kind][i]
	}
	v := p.draw(param, p.reach)
	p.drawn[kind] = append(p.drawn[kind], v)
	return v
}

// draw makes a new value, whose numbers are most often within reach of 0.
func (p *valuePool) draw(param problem.Param, reach uint64) value.Value {
	p.chooseStyle()
	if p.chance(p.smallShare) {
		p.strategy = small
		p.spread = reach
	}
	return p.value(param.Type, param.Bounds)
}
