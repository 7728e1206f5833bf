package cpp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

var kindNames = map[value.Kind]string{
	value.KindVoid:     "Other",
	value.KindInt:      "Int",
	value.KindFloat:    "Float",
	value.KindBool:     "Bool",
	value.KindString:   "String",
	value.KindList:     "List",
	value.KindSequence: "List",
	value.KindSet:      "Set",
	value.KindMap:      "Map",
	value.KindTuple:    "Tuple",
	value.KindOptional: "Optional",
	value.KindIterable: "Iterable",
	value.KindBigInt:   "BigInt",
	value.KindLinked:   "Linked",
	value.KindTree:     "Tree",
	value.KindRecord:   "Record",
	value.KindObject:   "Object",
}

// declaredType writes a type as types.h has it.
func declaredType(t value.Type) string {
	parts := []string{"Kind::" + kindNames[t.Kind]}
	switch t.Kind {
	case value.KindMap:
		parts = append(parts, declaredType(t.Item(0)))
	case value.KindObject:
		parts = append(parts, classTag(t.Name))
	case value.KindRecord:
		for i := range t.Fields {
			parts = append(parts, fieldTag(t, i))
		}
	default:
		for _, arg := range t.Args {
			parts = append(parts, declaredType(arg))
		}
	}
	return "Of<" + strings.Join(parts, ", ") + ">"
}

// A tag is a struct that tells the driver's templates of a class, or of a field of a record.
func classTag(name string) string { return "Class_" + name }
func fieldTag(record value.Type, index int) string {
	return fmt.Sprintf("Field%d_%s", index, record.Name)
}

// describeTypes writes the tags.
func (c *calls) describeTypes() {
	if c.problem.Uses(value.KindRecord) {
		for _, record := range c.problem.Records {
			for i := range record.Fields {
				c.describeField(record, i)
			}
		}
	}
	var classes []string
	for _, class := range c.problem.Classes {
		c.printf("struct %s : Of<Kind::Other> { using Type = %s; };\n", classTag(class.Name), c.className(class.Type()))
		classes = append(classes, classTag(class.Name)+"::Type")
		d := c.classDefinition(class)
		if d.isGeneric() {
			args, _ := c.templateArguments(class, d)
			noteHeaders(c.headers, value.Type{Args: args})
		}
	}
	if len(classes) > 0 {
		c.printf("template <class T> constexpr bool isClass<T, typename Require<among<T, %s>>::Met> = true;\n",
			strings.Join(classes, ", "))
	}
}

// fieldAccesses returns what can follow a record and a dot to give one of its fields, the closest first.
func fieldAccesses(field string) []string {
	names := legalNames(problem.Spellings(field))
	accesses := slices.Clone(names)
	for _, name := range slices.Concat(names, prefixed("get_", []string{field})) {
		accesses = append(accesses, name+"()")
	}
	return accesses
}

func (c *calls) describeField(record value.Type, index int) {
	key := literal(string(value.AppendJSON(nil, record.Fields[index])))
	c.printf("struct %s : Of<Kind::Other, %s> {\n  using Declared = %[2]s;\n  static constexpr const char* key = %s;\n",
		fieldTag(record, index), declaredType(record.Args[index]), key)
	accesses := fieldAccesses(record.Fields[index])
	for i, access := range accesses {
		c.printf("  template <class T> static auto of(T& r, Rank<%d>) -> decltype((r.%s)) { return r.%[2]s; }\n",
			len(accesses)-i, access)
	}
	c.printf("};\n")
}

// qualifiedName names one of the student's types. A type that can never be made stands in for one that the unit lacks.
func (c *calls) qualifiedName(name string, d *definition) string {
	isDeclared := func(s *source) bool { return s.classes[d.name] || slices.Contains(s.definitions, d) }
	if d == nil || !slices.ContainsFunc(c.visible, isDeclared) {
		template := ""
		if d.isGeneric() {
			template = "template <class...> "
		}
		c.absent[template+"struct No_"+name+" { No_"+name+"(Absent); };"] = true
		return "::judge_absent::No_" + name
	}
	if d.isConditional && d.namespace == "" && !d.isGeneric() {
		c.absent["struct "+d.name+" { "+d.name+"(Absent); };"] = true
	}
	return d.fullName()
}
