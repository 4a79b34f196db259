package workspace

import (
	"fmt"
	"slices"
	"strings"
)

// A setting is a key, bound to the field that takes its value.
type setting struct {
	key, means string
	// takes says in words which values are right.
	takes  string
	schema property
	// set stores a decoded value, and reports whether that was right.
	set func(value any) bool
}

// A property is JSON Schema, with VS Code's additions to it.
type property struct {
	Type        string    `json:"type"`
	Default     any       `json:"default,omitempty"`
	Enum        []string  `json:"enum,omitempty"`
	Minimum     *int      `json:"minimum,omitempty"`
	Maximum     *int      `json:"maximum,omitempty"`
	Items       *property `json:"items,omitempty"`
	Scope       string    `json:"scope,omitempty"`
	Description string    `json:"description,omitempty"`
	Markdown    string    `json:"markdownDescription,omitempty"`
}

func store[T any](field *T) func(any) bool {
	return func(value any) (right bool) {
		*field, right = value.(T)
		return right
	}
}

func truth(key string, field *bool, initial bool, means string) setting {
	*field = initial
	return setting{key, means, "true or false, without quotes", property{Type: "boolean", Default: initial}, store(field)}
}

func text(key string, field *string, means string) setting {
	return setting{key, means, "a text in quotes", property{Type: "string", Default: ""}, store(field)}
}

func number(key string, field *int, initial, least, most int, means string) setting {
	*field = initial
	takes := fmt.Sprintf("a whole number from %d to %d, without quotes", least, most)
	return setting{key, means, takes, property{Type: "integer", Default: initial, Minimum: &least, Maximum: &most}, func(value any) bool {
		given, isWhole := value.(int64)
		*field = int(given)
		return isWhole && int64(least) <= given && given <= int64(most)
	}}
}

func choice(key string, field *string, initial string, choices []string, means string) setting {
	*field = initial
	takes := `one of "` + strings.Join(choices, `", "`) + `"`
	return setting{key, means, takes, property{Type: "string", Default: initial, Enum: choices}, func(value any) bool {
		given, _ := value.(string)
		*field = strings.ToLower(strings.TrimSpace(given))
		return slices.Contains(choices, *field)
	}}
}

func texts(key string, field *[]string, means string) setting {
	schema := property{Type: "array", Default: []string{}, Items: &property{Type: "string"}}
	return setting{key, means, "a list of texts in quotes, in square brackets", schema, func(value any) bool {
		items, right := value.([]any)
		*field = make([]string, len(items))
		for i, item := range items {
			right = right && store(&(*field)[i])(item)
		}
		return right
	}}
}
