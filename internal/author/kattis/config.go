package kattis

import (
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// config is a mapping in one of the package's YAML files. It remembers which
// keys were asked for, so that the others can be named. A nil one is empty.
type config struct {
	im           *importer
	file, prefix string
	values       map[string]yaml.Node
	asked        map[string]bool
}

// readConfig returns nil if there is no such file.
func (im *importer) readConfig(file string) *config {
	if !im.isFile(file) {
		return nil
	}
	c := im.newConfig(file, "")
	if err := yaml.Unmarshal([]byte(im.withConstants(im.readText(file))), &c.values); err != nil {
		im.refuse(file, "%s", strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " "))
	}
	return c
}

func (im *importer) newConfig(file, prefix string) *config {
	c := &config{im: im, file: file, prefix: prefix, asked: map[string]bool{}}
	im.configs = append(im.configs, c)
	return c
}

func (c *config) kind(key string) yaml.Kind {
	if c == nil {
		return 0
	}
	n := c.values[key]
	if n.Alias != nil {
		n = *n.Alias
	}
	if n.Tag == "!!null" {
		return 0
	}
	return n.Kind
}

func (c *config) has(key string) bool { return c.kind(key) != 0 }

// keys returns those that have a value, in their written order.
func (c *config) keys() []string {
	if c == nil {
		return nil
	}
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(c.values)), func(key string) bool { return !c.has(key) })
	slices.SortStableFunc(keys, func(a, b string) int { return c.values[a].Line - c.values[b].Line })
	return keys
}

func (c *config) refuse(key, format string, args ...any) {
	c.im.refuse(position(c.file, c.values[key].Line), c.prefix+key+": "+format, args...)
}

// decode leaves the target alone if the key is absent.
func (c *config) decode(key, what string, target any) {
	if c.has(key) {
		c.asked[key] = true
		if n := c.values[key]; n.Decode(target) != nil {
			c.refuse(key, "expected %s", what)
		}
	}
}

func (c *config) text(key string) (s string) {
	c.decode(key, "text", &s)
	return s
}

// number reads one that is finite and not negative.
func (c *config) number(key string, fallback float64) float64 {
	if !c.has(key) {
		return fallback
	}
	n, ok := parseAmount(c.text(key))
	if !ok {
		c.refuse(key, "expected a number, 0 or more, found %q", c.text(key))
	}
	return n
}

func (c *config) positive(key string, fallback float64) float64 {
	n := c.number(key, fallback)
	if n == 0 && c.has(key) {
		c.refuse(key, "expected a number above 0")
	}
	return n
}

// words reads a list, or text that is split at spaces.
func (c *config) words(key string) (words []string) {
	if c.kind(key) == yaml.ScalarNode {
		return strings.Fields(c.text(key))
	}
	c.decode(key, "a list of words", &words)
	return words
}

func (c *config) section(key string) *config {
	if !c.has(key) {
		return nil
	}
	inner := c.im.newConfig(c.file, c.prefix+key+".")
	c.decode(key, "a mapping", &inner.values)
	return inner
}

// chain is the configuration of a case or a folder, and then that of each folder above it.
type chain []*config

// find returns the nearest that has one of the keys, and that key.
func (ch chain) find(keys ...string) (nearest *config, found string) {
	for _, c := range ch {
		for _, key := range keys {
			if c.has(key) {
				c.asked[key] = true
				if nearest == nil {
					nearest, found = c, key
				}
			}
		}
	}
	return nearest, found
}

func (ch chain) words(keys ...string) []string {
	c, key := ch.find(keys...)
	return c.words(key)
}

func (ch chain) number(key string, fallback float64) float64 {
	c, _ := ch.find(key)
	return c.number(key, fallback)
}
