// Package problem loads specs and cases, and gives the file and line of every error.
package problem

import (
	"math/big"
	"slices"
	"time"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/output"
	"github.com/judge/judge/internal/problem/value"
)

// Problem is a checked spec with all its cases.
type Problem struct {
	ID        string
	Course    *Course
	Title     string
	Source    string
	Statement string
	// Points is what the cases are worth. Rubric has the points that a person gives, on top of those.
	Points *big.Rat
	Rubric []RubricItem
	// RubricOnly says that the problem has no cases. Its Points are 0, and any hand-in waits, unrun, for a marker.
	RubricOnly bool
	Limits     Limits

	// Functions and Classes are both empty in a standard-input problem.
	Functions []*Function
	Classes   []*Class
	// Records has the record types, each after those that it holds.
	Records []value.Type
	// Class names the class whose methods may stand for the functions.
	Class        string
	Translations []Translation

	ValueRules  value.Rules
	OutputRules output.Rules
	RawInput    bool
	// IgnorePrompts leaves the prompt of a call such as input("n: ") out of the output.
	IgnorePrompts bool

	// Checker and Interactor, where set, decide in place of the rules.
	Checker, Interactor *Program
	Validators          []*Program
	// Generator prints an input for a standard-input problem, given a seed and a size.
	Generator *Program

	// Languages is empty if all are allowed.
	Languages   []Mention
	TimeFactors []TimeFactor
	// Modules are the instructor's source files, which are built with each submission.
	Modules []File
	// Starters are the instructor's files for a student to begin from. They bear on no verdict.
	Starters []File
	// Packages are the installed Python packages that a submission may import.
	Packages []Mention

	// Suites are the course's own tests. Solution is the path at which they look for a submission of one file.
	Suites   []*Suite
	Solution string

	// SourceRules has what a submission must not use, and what it must.
	SourceRules SourceRules

	Scoring Scoring
	Groups  []Group
	// Cases has the samples first.
	Cases []*Case
	// Blank is what every case starts from: the files and the checker's arguments that the spec gives them all.
	Blank Case
}

// Limits bounds one run of a submission. Sizes are in bytes.
type Limits struct {
	Time time.Duration
	// Total is the CPU time for all of a submission's cases together, or 0 if there is no such limit.
	Total                  time.Duration
	Memory, Output, Source int64
}

// DefaultLimits returns the limits of a spec that sets none.
func DefaultLimits() Limits {
	return Limits{Time: 2 * time.Second, Memory: 256 << 20, Output: 64 << 20, Source: 256 << 10}
}

// Function is a function, a method or a constructor that a submission must define.
type Function struct {
	Name string
	// Class is nil in a function.
	Class  *Class
	Params []Param
	// Returns has KindVoid in a function that is judged only on what it prints or changes.
	Returns value.Type
	Raises  bool
	// Prints says that some case judges what it prints.
	Prints bool
	// Where has the conditions between its arguments. In a method, those of the constructor follow its own.
	Where []*bounds.Condition

	isConstructor bool
}

// Param is a parameter of a function.
type Param struct {
	Name       string
	Type       value.Type
	Default    value.Value
	HasDefault bool
	Bounds     bounds.Bounds
	// Changed says that some case judges its value after the call.
	Changed bool
}

// Samples returns the problem with no hidden cases.
func (p *Problem) Samples() *Problem {
	samples := *p
	samples.Cases = slices.DeleteFunc(slices.Clone(p.Cases), func(c *Case) bool { return c.Hidden })
	samples.Suites = slices.DeleteFunc(slices.Clone(p.Suites), func(s *Suite) bool { return !s.Sample })
	return &samples
}

// Case is one test: a call, some steps, an input with its output, or a test of a suite.
type Case struct {
	Name   string
	Hidden bool
	// Position is the file, and the line if there is one, that defines the case.
	Position string
	Group    string
	// Weight is nil where the spec leaves it to the default.
	Weight *big.Rat
	// OutOfBounds says that the case breaks the bounds on purpose.
	OutOfBounds bool

	// Test is set in a case that comes from a suite, which has none of the fields below but Files.
	Test *Test

	// Steps are calls that share a process, in place of one Call. Each step has a Call, and what that must give:
	// Returns, Raises, Changes, Prints and Output.
	Steps []*Case

	Call    *Call
	Returns value.Value
	Raises  *Raises
	// Changes has the values that arguments must have after the call.
	Changes []Keyword
	// Prints says that the call must print Output, and Reads that it may read Input.
	Prints, Reads bool

	Input, Output Data
	// Files are put in the work folder, and Argv follows the program's name.
	Files []File
	Argv  []string
	// Writes are the files that must be left in the work folder.
	Writes []File
	// Exit is nil unless the case names the status that the program must end with.
	Exit *ExitStatus
	// IgnoresOutput says that a standard-input case has no Output, since it is about Writes or Exit.
	IgnoresOutput bool

	CheckerArgs []string
	// ValidatorArgs has a list for each of the problem's validators, or is empty.
	ValidatorArgs [][]string
	// Feedback is the instructor's words for a student who fails the case.
	Feedback string
}

// Values returns all the values of a case with calls: the arguments, and what is expected.
func (c *Case) Values() value.List {
	if c.Call == nil {
		var values value.List
		for _, step := range c.Steps {
			values = append(values, step.Values()...)
		}
		return values
	}
	values := append(value.List{c.Returns}, c.Call.Arguments()...)
	for _, change := range c.Changes {
		values = append(values, change.Value)
	}
	return values
}

// Raises is the error that a call must end in. A part that is left out matches anything.
type Raises struct {
	Type    string
	Message *string
}

// Call is a function with its arguments, as the spec wrote them.
type Call struct {
	Function *Function
	Args     []value.Value
	Keywords []Keyword
	// Object is the one whose method is called. Makes is the name that the result gets, if that is an object.
	// No two steps of a case have the same Makes.
	Object, Makes value.Ref
}

// Keyword is an argument that is passed by name.
type Keyword struct {
	Name  string
	Value value.Value
}

// Arguments returns a value for every parameter, with the defaults filled in.
func (c *Call) Arguments() []value.Value {
	all := slices.Clone(c.Args)
	for _, param := range c.Function.Params[len(c.Args):] {
		v := param.Default
		if i := slices.IndexFunc(c.Keywords, func(k Keyword) bool { return k.Name == param.Name }); i >= 0 {
			v = c.Keywords[i].Value
		}
		all = append(all, v)
	}
	return all
}

// Param returns the parameter with a name, or nil.
func (f *Function) Param(name string) *Param {
	for i := range f.Params {
		if f.Params[i].Name == name {
			return &f.Params[i]
		}
	}
	return nil
}

// ParamNames returns the names of the parameters, in order.
func (f *Function) ParamNames() (names []string) {
	for _, param := range f.Params {
		names = append(names, param.Name)
	}
	return names
}

// Plain returns a standard-input problem with no spec behind it, and every default.
func Plain(id string, cases ...*Case) *Problem {
	return &Problem{
		ID: id, Title: id, Points: big.NewRat(defaultPoints, 1), Limits: DefaultLimits(),
		OutputRules: output.Rules{Mode: output.Tokens}, Scoring: PerCase, Cases: cases,
	}
}
