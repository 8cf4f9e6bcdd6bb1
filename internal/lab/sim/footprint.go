package sim

import (
	"reflect"

	"github.com/snakewire/snakewire/game"
)

// footprint returns roughly how many bytes can be reached from a value. It leaves out
// this package's own, and the maps, which all rooms share.
func footprint[T any](root *T) int {
	return sizer{}.referenced(reflect.ValueOf(root))
}

// A sizer has the addresses that it has counted.
type sizer map[uintptr]bool

func (seen sizer) visit(v reflect.Value) (first bool) {
	first = !v.IsNil() && !seen[v.Pointer()]
	seen[v.Pointer()] = true
	return first
}

// referenced returns the bytes that v refers to, without its own.
func (seen sizer) referenced(v reflect.Value) (bytes int) {
	if t := v.Type(); t == reflect.TypeFor[auditor]() || t == reflect.TypeFor[*game.Map]() {
		return 0
	}
	switch v.Kind() {
	case reflect.String:
		return v.Len()
	case reflect.Interface:
		if !v.IsNil() {
			return seen.referenced(v.Elem())
		}
	case reflect.Pointer:
		if seen.visit(v) {
			return int(v.Type().Elem().Size()) + seen.referenced(v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			bytes += seen.referenced(v.Field(i))
		}
	case reflect.Slice:
		if seen.visit(v) {
			return v.Cap()*int(v.Type().Elem().Size()) + seen.elements(v)
		}
	case reflect.Array:
		return seen.elements(v)
	case reflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			bytes += int(entry.Key().Type().Size()+entry.Value().Type().Size()) + seen.referenced(entry.Value())
		}
	default:
	}
	return bytes
}

func (seen sizer) elements(v reflect.Value) (bytes int) {
	for i := range v.Len() {
		bytes += seen.referenced(v.Index(i))
	}
	return bytes
}
