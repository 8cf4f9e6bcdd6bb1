package sim

import (
	"reflect"

	"github.com/snakewire/snakewire/game"
)

// footprint returns roughly how many bytes can be reached from a value. It leaves out
// this package's own, and the boards, which all rooms share.
func footprint[T any](root *T) int {
	return weigher{}.beyond(reflect.ValueOf(root))
}

// A weigher has the addresses that it has counted.
type weigher map[uintptr]bool

func (w weigher) first(v reflect.Value) bool {
	if v.IsNil() || w[v.Pointer()] {
		return false
	}
	w[v.Pointer()] = true
	return true
}

// beyond returns the bytes that v refers to, without its own.
func (w weigher) beyond(v reflect.Value) (bytes int) {
	if t := v.Type(); t == reflect.TypeFor[auditor]() || t == reflect.TypeFor[*game.Map]() {
		return 0
	}
	switch v.Kind() {
	case reflect.String:
		return v.Len()
	case reflect.Interface:
		if !v.IsNil() {
			return w.beyond(v.Elem())
		}
	case reflect.Pointer:
		if w.first(v) {
			return int(v.Type().Elem().Size()) + w.beyond(v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			bytes += w.beyond(v.Field(i))
		}
	case reflect.Slice:
		if w.first(v) {
			return v.Cap()*int(v.Type().Elem().Size()) + w.elements(v)
		}
	case reflect.Array:
		return w.elements(v)
	case reflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			bytes += int(entry.Key().Type().Size()+entry.Value().Type().Size()) + w.beyond(entry.Value())
		}
	default:
	}
	return bytes
}

func (w weigher) elements(v reflect.Value) (bytes int) {
	for i := range v.Len() {
		bytes += w.beyond(v.Index(i))
	}
	return bytes
}
