// Package literal spells Go values as drills show them.
package literal

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	maxCharacters = 1 << 20
	maxDepth      = 50
)

// Of spells an expression of which the type T is known.
func Of[T any](value T) string { return Within(value, maxCharacters) }

// Within gives up on a value that takes more characters than room.
func Within[T any](value T, room int) string { return spell(reflect.ValueOf(&value).Elem(), room) }

// Results spells what a call returned. The declared types are lost by now, so
// a nil pointer with an Error method is taken for the non-nil error that holds it.
func Results(values ...any) string {
	parts := make([]string, len(values))
	for i, value := range values {
		parts[i] = Of(value)
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

func spell(value reflect.Value, room int) string {
	s := speller{room: room}
	if text := s.value(value, 0); s.room >= 0 {
		return text
	}
	return "<too large, or part of itself>"
}

// A speller has given up once its room is negative.
type speller struct{ room int }

func (s *speller) value(v reflect.Value, depth int) string {
	if depth > maxDepth {
		s.room = -1
	}
	if s.room < 0 {
		return ""
	}
	text := scalar(v)
	if s.room -= len(text) + 2; text != "" {
		return text
	}
	return s.compound(v, depth+1)
}

func scalar(v reflect.Value) string {
	kind := v.Kind()
	if (kind == reflect.Interface || kind == reflect.Pointer || kind == reflect.Func || kind == reflect.Chan) && v.IsNil() {
		return "nil"
	}
	switch special := v.Interface().(type) {
	case error:
		return "errors.New(" + Quote(ErrorText(special)) + ")"
	case time.Time:
		return Quote(special.Format(time.RFC3339Nano))
	}
	switch {
	case kind == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case kind == reflect.String:
		return Quote(v.String()[:min(v.Len(), maxCharacters)])
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), floatFormat(v.Float()), -1, v.Type().Bits())
	}
	return ""
}

func floatFormat(number float64) byte {
	if size := max(number, -number); size >= 1e-4 && size < 1e21 {
		return 'f'
	}
	return 'g'
}

func (s *speller) compound(v reflect.Value, depth int) string {
	var parts []string
	switch v.Kind() {
	case reflect.Interface:
		return s.value(v.Elem(), depth)
	case reflect.Pointer:
		text := s.value(v.Elem(), depth)
		if v.Elem().Kind() == reflect.Struct && strings.HasSuffix(text, "}") {
			return "&" + text
		}
		return text
	case reflect.Struct:
		name, _, _ := strings.Cut(v.Type().Name(), "[")
		return name + "{" + strings.Join(s.fields(v, depth), ", ") + "}"
	case reflect.Slice, reflect.Array:
		for i := 0; i < v.Len() && s.room >= 0; i++ {
			parts = append(parts, s.value(v.Index(i), depth))
		}
	case reflect.Map:
		for entry := v.MapRange(); s.room >= 0 && entry.Next(); {
			parts = append(parts, s.value(entry.Key(), depth)+": "+s.value(entry.Value(), depth))
		}
		slices.Sort(parts)
	default:
		return "<" + v.Kind().String() + ">"
	}
	if v.Kind() != reflect.Array && v.IsNil() {
		return underlyingName(v.Type()) + "(nil)"
	}
	return underlyingName(v.Type()) + "{" + strings.Join(parts, ", ") + "}"
}

func (s *speller) fields(v reflect.Value, depth int) (parts []string) {
	// Only through its address can an unexported field be treated like any other value.
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	for i := range copied.NumField() {
		if field, name := copied.Field(i), v.Type().Field(i).Name; name != "_" {
			parts = append(parts, name+": "+s.value(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem(), depth))
		}
	}
	return parts
}

func typeName(t reflect.Type) string {
	switch name, _, _ := strings.Cut(t.Name(), "["); name {
	case "":
		return underlyingName(t)
	case "uint8":
		return "byte"
	default:
		return name
	}
}

func underlyingName(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + typeName(t.Elem())
	case reflect.Slice:
		return "[]" + typeName(t.Elem())
	case reflect.Array:
		return "[" + strconv.Itoa(t.Len()) + "]" + typeName(t.Elem())
	case reflect.Map:
		return "map[" + typeName(t.Key()) + "]" + typeName(t.Elem())
	case reflect.Struct:
		return "struct{}"
	}
	return "any"
}

// ErrorText survives an Error method that panics, as one on a nil pointer may.
func ErrorText(err error) (text string) {
	defer func() {
		if recover() != nil {
			text = "<nil>"
		}
	}()
	return err.Error()
}

// Quote spells a string. For valid UTF-8 that is also its JSON.
func Quote(text string) string {
	const digits = "0123456789abcdef"
	out := []byte{'"'}
	for len(text) > 0 {
		char, size := utf8.DecodeRuneInString(text)
		switch at := strings.IndexRune("\\\"\n\t\r", char); {
		case at >= 0:
			out = append(out, '\\', `\"ntr`[at])
		case char == utf8.RuneError && size == 1:
			out = append(out, '\\', 'x', digits[text[0]>>4], digits[text[0]&15])
		case char <= 0xffff && !strconv.IsPrint(char):
			out = append(out, '\\', 'u', digits[char>>12], digits[char>>8&15], digits[char>>4&15], digits[char&15])
		default:
			out = append(out, text[:size]...)
		}
		text = text[size:]
	}
	return string(out) + `"`
}
