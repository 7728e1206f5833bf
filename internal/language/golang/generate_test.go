package golang

import (
	"go/parser"
	"go/token"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

const cacheSpec = `
records: {Entry: {key: string, hits: int}}
classes:
  - name: Cache
    methods:
      - {name: get, params: [{name: key, type: string}], returns: optional<float>}
      - {name: entries, returns: iterable<Entry>}
functions:
  - {name: merge, params: [{name: all, type: list<Cache>}, {name: order, type: linked<bigint>}], returns: Cache}
samples:
  - steps: [{new: Cache}, {call: get, args: [a], returns: null}, {call: merge, args: [[!ref cache], [1]]}]
`

func driverFor(t *testing.T, code string) string {
	t.Helper()
	p, err := problem.NewCourse(fstest.MapFS{"problems/test.yaml": {Data: []byte(cacheSpec)}}).Load("test")
	if err != nil {
		t.Fatal(err)
	}
	files := []language.File{{Name: "mine.go", Data: []byte("package main\n" + code)}}
	s, err := parse(files)
	if err != nil {
		t.Fatal(err)
	}
	listing := language.Listing{Problem: p, Calls: p.Cases[0].Steps, Files: files, Limit: 1000}
	if pasted := paste(listing); !strings.Contains(pasted, "func TestSteps") {
		t.Errorf("the paste has no test:\n%s", pasted)
	}
	return string(newSolution(p, s, ".").generateDriver(true))
}

const genericCache = `
type Entry[N any] struct{ Key string; Hits N }
type table[K comparable, V any] map[K]V
func (t table[A, B]) Get(key A) (B, bool)
type Cache[V any, K comparable, E any] struct{ *table[K, V] }
func (c *Cache[V, K, E]) Entries() iter.Seq[E]
func Merge[S ~[]*Cache[V, K, E], V, E, T any, K comparable](all S, order *ListNode[T]) *Cache[V, K, E]
`

func TestTypeArgumentsAreInferred(t *testing.T) {
	const class = "Cache[float64, string, Entry[int]]"
	code := driverFor(t, genericCache)
	for _, want := range []string{
		"object__.(*" + class + "); ok { return typed__.Get }",
		"Merge[[]*" + class + ", float64, Entry[int], *big.Int, string]",
		"type ListNode[T any] struct", `"math/big"`,
	} {
		if !strings.Contains(code, want) {
			t.Errorf("the driver lacks %s:\n%s", want, code)
		}
	}
}

func TestAnAmbiguousMethodIsNotSelected(t *testing.T) {
	code := driverFor(t, "type a struct{}; func (a) get(string); type b struct{ a }; type c struct{ a }\n"+
		"type Cache struct{ b; c }")
	if strings.Contains(code, "typed__.get") {
		t.Errorf("the driver would not compile:\n%s", code)
	}
}

// The compiler will refuse these. The judge must get as far as asking it.
func TestFaultySourceStillGetsADriver(t *testing.T) {
	sources := []string{
		"type Cache = Cache; type ListNode *ListNode; type Entry = *Entry; func merge(a []Cache, b ListNode) Cache",
		"type Cache[T any] struct{ Cache[[]T]; *Cache[T] }; func (c Cache[T]) Get(key Cache[T]) T",
		"type Cache interface{ Cache }; func NewCache() Cache { return Cache{} }",
		"type Cache[T T] struct{ entries T }; func NewCache[T any]() T; func Merge[T []T](a T, b T) T",
	}
	for cut := range len(genericCache) {
		sources = append(sources, genericCache[:cut], genericCache[cut:])
	}
	for _, source := range sources {
		code := driverFor(t, source)
		if _, err := parser.ParseFile(token.NewFileSet(), "driver.go", code, 0); err != nil {
			t.Fatalf("%v\n%s\n%s", err, source, code)
		}
	}
}
