package tomlfile

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
)

// A table is one of TOML's, as its decoder gives it.
type table = map[string]any

// A Value is a table, a list or a single value, and knows where in its file it is.
type Value struct {
	// Key is spelt as in the file. Dotted also has the keys of the tables around it.
	Key, Dotted string

	file *File
	path []string // keys, and list indexes in digits
	data any
}

// A Kind is the type of a value.
type Kind uint8

// The kinds.
const (
	Missing Kind = iota
	Text
	Integer
	Float
	Bool
	Date
	List
	Table
)

// Kind returns the value's type.
func (v Value) Kind() Kind {
	switch v.data.(type) {
	case nil:
		return Missing
	case string:
		return Text
	case int64:
		return Integer
	case float64:
		return Float
	case bool:
		return Bool
	case []any, []table:
		return List
	case table:
		return Table
	}
	return Date
}

// String returns a single value as text, without quotes.
func (v Value) String() string { return fmt.Sprint(v.data) }

// Int returns a whole number, which may be in quotes.
func (v Value) Int() (int, error) { return strconv.Atoi(strings.TrimSpace(v.String())) }

var separators = strings.NewReplacer("-", "_", " ", "_")

// Fold spells a key in lower case with underscores, however it was typed.
func Fold(key string) string { return separators.Replace(strings.ToLower(strings.TrimSpace(key))) }

// Get returns the field whose key folds to name. A Missing one has the line of v.
func (v Value) Get(name string) Value {
	for _, field := range v.Fields() {
		if Fold(field.Key) == name {
			return field
		}
	}
	v.data = nil
	return v
}

// Fields returns the contents of a table, in the file's order.
func (v Value) Fields() (fields []Value) {
	t, _ := v.data.(table)
	for key, data := range t {
		fields = append(fields, Value{key, strings.TrimPrefix(v.Dotted+"."+key, "."), v.file, append(slices.Clip(v.path), key), data})
	}
	slices.SortFunc(fields, func(a, b Value) int {
		return cmp.Or(cmp.Compare(v.file.order[a.Dotted], v.file.order[b.Dotted]), cmp.Compare(a.Key, b.Key))
	})
	return fields
}

// Items returns the contents of a list, whether it is written inline or with [[headers]].
func (v Value) Items() (items []Value) {
	for i, data := range listOf(v.data) {
		items = append(items, Value{v.Key, v.Dotted, v.file, append(slices.Clip(v.path), strconv.Itoa(i)), data})
	}
	return items
}

func listOf(data any) []any {
	list, _ := data.([]any)
	tables, _ := data.([]table)
	for _, t := range tables {
		list = append(list, t)
	}
	return list
}

// Errorf returns an error at the value's line.
func (v Value) Errorf(format string, args ...any) error {
	return v.file.errorAt(v.Line(), fmt.Sprintf(format, args...))
}

// Line returns the line, from 1, of the statement that sets the value. Package toml does not
// tell it, so this finds the shortest start of the file that has the value.
func (v Value) Line() int {
	starts := v.file.statements
	if len(v.path) == 0 {
		return 1
	}
	return 1 + starts[sort.Search(len(starts)-1, func(i int) bool {
		var top table
		_, _ = toml.Decode(strings.Join(v.file.lines[:starts[i+1]], ""), &top) // it is whole statements
		return contains(top, v.path)
	})]
}

func contains(data any, path []string) bool {
	for _, step := range path {
		t, _ := data.(table)
		list := listOf(data)
		data = t[step]
		if i, _ := strconv.Atoi(step); i >= 0 && i < len(list) {
			data = list[i]
		}
	}
	return data != nil
}
