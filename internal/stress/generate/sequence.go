package generate

import (
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// Sequence is calls that share a process.
type Sequence []*problem.Call

// sceneLengths has how many steps a scene may take. The first sequences choose only from its front.
var sceneLengths = []int{4, 6, 8, 12, 16, 16, 24, 24, 24, 32, 32, 48, 48, 64, 100, 200, 1000}

const (
	// mostScenes bounds the scenes of a sequence. A run costs far more than a step, so later sequences have several.
	mostScenes = 7
	// sceneObjects is how many objects a scene calls at a time. A new one takes the place of one of them.
	sceneObjects = 3
	// deepestNeed bounds a chain of objects that are made only because the next one needs them.
	deepestNeed = 4
	// callTries is how often a call is drawn again for want of an object.
	callTries = 4
	// A constructor that gets a number above largeSize may well take a lot of time and memory.
	// So a sequence makes at most mostLarge such objects.
	largeSize, mostLarge = 1000, 2
)

// Sequence returns sequence number i of a seed's series. It is empty if no call could be made within the bounds.
func (g *Calls) Sequence(seed uint64, i int) Sequence {
	w := &writer{Calls: g, sampler: g.newSampler(seed, i), objectsLeft: g.mostObjects, largeLeft: mostLarge}
	for range min(1+i/2, mostScenes) {
		length := pick(w.sampler, sceneLengths[:min(2+i, len(sceneLengths))])
		w.writeScene(min(length, g.mostSteps))
	}
	return w.sequence
}

// ShortSequence is Sequence for one of at most some steps, with no large object.
func (g *Calls) ShortSequence(seed uint64, i, most int) Sequence {
	w := &writer{Calls: g, sampler: g.newSampler(seed, i), objectsLeft: g.mostObjects}
	w.writeScene(most - 1) // the last step is one that inspects an object
	return w.sequence[:min(most, len(w.sequence))]
}

// writer makes one sequence.
type writer struct {
	*Calls
	*sampler
	sequence Sequence
	objects  problem.Objects
	// used counts the values and characters in all the arguments so far.
	used int
	// objectsLeft is how many more objects may be made, and largeLeft how many large ones.
	objectsLeft, largeLeft int
}

// scene is a part of a sequence, with objects, values and a mix of calls of its own.
// Many mistakes show only where some method is never called, or is called far more often than the rest.
type scene struct {
	*writer
	values *valuePool
	cast   []value.Ref
	// reserve is how many objects must be left for later scenes.
	reserve int
	// mix has a function as many times as it is likely to be called.
	mix []*problem.Function
}

func (w *writer) writeScene(length int) {
	s := &scene{writer: w, values: newValuePool(w.sampler), reserve: max(0, w.objectsLeft-w.mostObjects/4)}
	start := len(w.sequence)
	// A new mix on the way lets a container fill up, and then drain.
	changeOfMix := pick(w.sampler, []float64{0, 0.1, 0.2})
	for try := 0; try < 2*length && len(w.sequence) < start+length && w.used < largestInput; try++ {
		if try == 0 || w.chance(changeOfMix) {
			s.chooseMix()
		}
		s.addCall(pick(w.sampler, s.mix), 0)
	}
	s.inspect()
}

func (s *scene) chooseMix() {
	s.mix = nil
	for _, f := range s.stepCallees {
		shares := pick(s.sampler, []int{0, 2, 4, 4, 16})
		// An object is made anyway when a call needs one, and each further one thins out the calls on the rest.
		if f.IsConstructor() {
			shares = pick(s.sampler, []int{0, 0, 1, 3})
		} else if f.Returns.Kind == value.KindObject {
			shares = pick(s.sampler, []int{0, 2, 4})
		}
		s.mix = append(s.mix, slices.Repeat([]*problem.Function{f}, shares)...)
	}
	if len(s.mix) == 0 {
		s.mix = s.stepCallees
	}
}

// inspect ends a scene by asking each object all that it can tell, so that no damage goes unseen.
func (s *scene) inspect() {
	for _, object := range slices.Clone(s.cast) {
		for _, i := range s.Perm(len(s.stepCallees)) {
			f := s.stepCallees[i]
			tells := f.IsMethod() && (f.HasResult() || f.Prints)
			if tells && f.Class.Name == s.classOf(object) && s.used < largestInput {
				s.addCallOn(object, f, deepestNeed)
			}
		}
	}
}

func (s *scene) classOf(object value.Ref) string {
	return s.objects.Maker(object).Function.Returns.Name
}

// castOf returns the scene's objects of one class.
func (s *scene) castOf(class string) []value.Ref {
	return slices.DeleteFunc(slices.Clone(s.cast), func(object value.Ref) bool { return s.classOf(object) != class })
}

// addCall adds a call, after those that make the objects which it needs. Depth counts the calls that wait for it.
func (s *scene) addCall(f *problem.Function, depth int) {
	if !f.IsMethod() {
		s.addCallOn("", f, depth)
		return
	}
	if len(s.castOf(f.Class.Name)) == 0 {
		s.addObject(f.Class.Name, depth+1)
	}
	objects := s.castOf(f.Class.Name)
	if len(objects) > 0 {
		s.addCallOn(pick(s.sampler, objects), f, depth)
	}
}

// addObject tries to make an object, with its constructor or else with some call that returns one.
func (s *scene) addObject(class string, depth int) {
	var makers []*problem.Function
	for _, f := range s.stepCallees {
		if f.IsConstructor() && f.Name == class {
			makers = []*problem.Function{f}
			break
		}
		if f.Returns.Kind == value.KindObject && f.Returns.Name == class {
			makers = append(makers, f)
		}
	}
	if len(makers) > 0 && depth <= deepestNeed {
		s.addCall(pick(s.sampler, makers), depth)
	}
}

func (s *scene) addCallOn(object value.Ref, f *problem.Function, depth int) {
	for range callTries {
		if f.Returns.Kind == value.KindObject && s.objectsLeft <= s.reserve {
			return
		}
		call, lacking := s.drawCall(object, f)
		if call != nil && s.allows(&s.objects, call) && (s.largeLeft > 0 || !makesLargeObject(call)) {
			s.add(call)
			return
		}
		if lacking != "" {
			s.addObject(lacking, depth+1)
		} else if call == nil {
			return
		}
	}
}

// drawCall draws the arguments of a call. If it runs out of objects to pass, it names their class.
func (s *scene) drawCall(object value.Ref, f *problem.Function) (call *problem.Call, lacking string) {
	taken := []value.Ref{object}
	s.object = func(class string) value.Value {
		free := s.castOf(class)
		if !s.repeatsObject[f] {
			free = slices.DeleteFunc(free, func(other value.Ref) bool { return slices.Contains(taken, other) })
		}
		if len(free) == 0 {
			lacking = class
			return nil
		}
		chosen := pick(s.sampler, free)
		taken = append(taken, chosen)
		return chosen
	}
	used := s.pickForm(s.sampler, f)
	args := used.fill(f, func(param problem.Param) value.Value { return s.values.argument(f, param) })
	call = s.meetBounds(f, used, append(args, constructorArguments(&s.objects, object)...))
	if call == nil {
		return nil, lacking
	}
	for i, arg := range call.Arguments() {
		// A null can stand for an optional object, and for no other.
		if lacking != "" && !hasItsObjects(f.Params[i].Type, arg) {
			return nil, lacking
		}
	}
	call.Object = object
	return call, lacking
}

func hasItsObjects(t value.Type, v value.Value) bool {
	if t.Kind == value.KindObject {
		return v != nil
	}
	items, _ := value.Items(v)
	for i, item := range items {
		if !hasItsObjects(t.Item(i), item) {
			return false
		}
	}
	return true
}

func makesLargeObject(call *problem.Call) bool {
	isLarge := func(arg value.Value) bool { return magnitude(arg) > largeSize }
	return call.Function.IsConstructor() && slices.ContainsFunc(call.Arguments(), isLarge)
}

func (s *scene) add(call *problem.Call) {
	if makesLargeObject(call) {
		s.largeLeft--
	}
	if call.Function.Returns.Kind == value.KindObject {
		s.objectsLeft--
		class := call.Function.Returns.Name
		call.Makes = s.objects.FreeName(class)
		others := s.castOf(class)
		if len(others) >= sceneObjects && !s.chance(0.3) {
			leaving := pick(s.sampler, others)
			s.cast = slices.DeleteFunc(s.cast, func(object value.Ref) bool { return object == leaving })
		}
		s.cast = append(s.cast, call.Makes)
	}
	s.objects.Note(&problem.Case{Call: call})
	s.sequence = append(s.sequence, call)
	s.used += weight(value.List(call.Arguments()))
}

// constructorArguments returns what an object was made with, or nil if some other call returned it.
func constructorArguments(objects *problem.Objects, object value.Ref) []value.Value {
	maker := objects.Maker(object)
	if maker == nil || !maker.Function.IsConstructor() {
		return nil
	}
	return maker.Arguments()
}

// allows reports whether a call may follow those that made some objects.
func (g *Calls) allows(objects *problem.Objects, call *problem.Call) bool {
	f := call.Function
	isMissing := func(object value.Ref) bool { return objects.Maker(object) == nil }
	if !slices.Contains(g.stepCallees, f) || slices.ContainsFunc(call.Uses(), isMissing) {
		return false
	}
	if hasObjectTwice(call) && !g.repeatsObject[f] {
		return false
	}
	// A condition on the constructor's arguments cannot be checked without them, and so may be broken.
	known := len(f.Params) + len(constructorArguments(objects, call.Object))
	for _, condition := range f.Where {
		if slices.Max(condition.Params) >= known {
			return false
		}
	}
	return objects.Breach(call) == ""
}

// Tidy returns the calls of a sequence that can still be made after an edit, with the plainest names for the objects.
func (g *Calls) Tidy(sequence Sequence) (kept Sequence) {
	var objects problem.Objects
	names := map[value.Ref]value.Ref{}
	for _, old := range sequence {
		if slices.ContainsFunc(old.Uses(), func(object value.Ref) bool { return names[object] == "" }) {
			continue
		}
		call := old.WithObjects(func(object value.Ref) value.Ref { return names[object] })
		if !g.allows(&objects, call) {
			continue
		}
		if old.Makes != "" {
			call.Makes = objects.FreeName(call.Function.Returns.Name)
			names[old.Makes] = call.Makes
		}
		objects.Note(&problem.Case{Call: call})
		kept = append(kept, call)
	}
	return kept
}
