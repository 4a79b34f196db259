package workspace

import (
	"encoding/json"
	"fmt"
	"strings"
)

const schemaName = stateFolder + "/settings.schema.json"

// defaultSettings is a new etude.toml. Its first line is how TOML language servers find a schema.
func defaultSettings() string {
	content := fmt.Sprintf("#:schema ./%s\n# This file marks an etude-lsp practice workspace.\nversion = %d\n", schemaName, settingsVersion)
	for _, each := range new(Settings).declared() {
		comment := strings.ReplaceAll(each.means, ". ", ".\n# ")
		if each.schema.Enum != nil || each.schema.Maximum != nil {
			comment += "\n# It is " + each.takes + "."
		}
		content += fmt.Sprintf("\n# %s\n%s = %s\n", comment, each.key, each.spelledDefault())
	}
	return content
}

func (s setting) spelledDefault() []byte {
	spelled, _ := json.Marshal(s.schema.Default) // TOML spells these values as JSON does
	return spelled
}

// settingsSchema lets an editor complete and check etude.toml.
func settingsSchema() []byte {
	properties := map[string]property{"version": {Type: "integer", Description: "The format of this file."}}
	for _, each := range new(Settings).declared() {
		each.schema.Description = each.means
		properties[each.key] = each.schema
	}
	schema, _ := json.MarshalIndent(map[string]any{
		"$schema": "http://json-schema.org/draft-07/schema#", "title": settingsName, "type": "object", "properties": properties,
	}, "", "  ")
	return append(schema, '\n')
}
