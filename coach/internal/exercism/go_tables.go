package exercism

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A goTable is a variable that starts as a slice literal.
type goTable struct {
	name string
	rows *ast.CompositeLit
	file goFile
}

// goTables returns the rows of each table that the tests would take as well with fewer.
func goTables(files []goFile, functions []goFunction) (groups [][]*part) {
	var elsewhere []string // what the variables of the package mention, themselves included
	var shared []goTable
	for _, file := range files {
		for _, declaration := range file.Decls {
			if _, isFunction := declaration.(*ast.FuncDecl); !isFunction {
				elsewhere, shared = append(elsewhere, identifiers(declaration)...), append(shared, tablesIn(declaration, file)...)
			}
		}
	}
	add := func(table goTable, scope []goFunction) {
		if users := table.usersIn(scope); users != nil && len(table.rows.Elts) > 1 {
			groups = append(groups, table.parts(users))
		}
	}
	for _, table := range shared {
		if occurrences(elsewhere, table.name) == 1 {
			add(table, slices.DeleteFunc(slices.Clone(functions), func(function goFunction) bool {
				return slices.ContainsFunc(function.tables(), func(own goTable) bool { return own.name == table.name })
			}))
		}
	}
	for _, function := range functions {
		for _, table := range function.tables() {
			add(table, []goFunction{function})
		}
	}
	return groups
}

func occurrences(names []string, name string) int {
	return len(slices.DeleteFunc(slices.Clone(names), func(each string) bool { return each != name }))
}

func (f goFunction) tables() (tables []goTable) {
	for _, statement := range f.Body.List {
		tables = append(tables, tablesIn(statement, f.file)...)
	}
	return tables
}

func tablesIn(node ast.Node, file goFile) (tables []goTable) {
	add := func(name, value ast.Expr) {
		identifier, isNamed := name.(*ast.Ident)
		if rows, isLiteral := value.(*ast.CompositeLit); isNamed && isLiteral {
			if slice, isList := rows.Type.(*ast.ArrayType); isList && slice.Len == nil {
				tables = append(tables, goTable{identifier.Name, rows, file})
			}
		}
	}
	switch node := node.(type) {
	case *ast.AssignStmt:
		if node.Tok == token.DEFINE && len(node.Lhs) == 1 {
			add(node.Lhs[0], node.Rhs[0])
		}
	case *ast.DeclStmt:
		return tablesIn(node.Decl, file)
	case *ast.GenDecl:
		for _, spec := range node.Specs {
			if variable, is := spec.(*ast.ValueSpec); is && len(variable.Names) == 1 && len(variable.Values) == 1 {
				add(variable.Names[0], variable.Values[0])
			}
		}
	}
	return tables
}

// usersIn returns the tests that read the table. It is nil if anything could depend on which rows there are.
func (t goTable) usersIn(scope []goFunction) (users []string) {
	for _, function := range scope {
		mentions := occurrences(identifiers(function.Body), t.name)
		if mentions == 0 {
			continue
		}
		for _, statement := range function.Body.List {
			loop, isLoop := statement.(*ast.RangeStmt)
			declared := tablesIn(statement, function.file)
			switch {
			case isLoop && isIdentifier(loop.Key, "_") && isIdentifier(loop.X, t.name), len(declared) == 1 && declared[0].rows == t.rows:
				mentions--
			case !isLoop && !declaresNoState(statement):
				return nil // rows may build on each other, or be summed up
			}
		}
		if mentions > 0 || !function.isTest() {
			return nil
		}
		users = append(users, function.Name.Name)
	}
	return users
}

func isIdentifier(node ast.Expr, name string) bool {
	identifier, is := node.(*ast.Ident)
	return is && identifier.Name == name
}

func declaresNoState(statement ast.Stmt) bool {
	declaration, is := statement.(*ast.DeclStmt)
	return is && declaration.Decl.(*ast.GenDecl).Tok != token.VAR
}

var descriptionPattern = regexp.MustCompile(`(?i)^(test)?(desc|description|name)$`)

func (t goTable) parts(users []string) (parts []*part) {
	start := int(t.rows.Lbrace)
	for _, row := range t.rows.Elts {
		// A row takes along the comments above it, its comma, and a comment that ends its line.
		end := int(row.End()) - 1
		end += len(rowEndPattern.FindString(t.file.text[end:]))
		_, isIndexed := row.(*ast.KeyValueExpr)
		literal, isRecord := row.(*ast.CompositeLit)
		each := &part{file: t.file.name, start: start, end: end, users: users, names: identifiers(row), messages: errorTexts(row), pinned: isIndexed}
		if isRecord {
			each.description = descriptionOf(literal)
		}
		parts, start = append(parts, each), end
	}
	// The testing package numbers a repeated name, and so could not tell such rows apart for us.
	descriptions := make([]string, len(parts))
	for index, each := range parts {
		descriptions[index] = each.description
	}
	for _, each := range parts {
		if occurrences(descriptions, each.description) > 1 {
			each.description = ""
		}
	}
	return parts
}

var rowEndPattern = regexp.MustCompile(`^\s*,([ \t]*//.*)?`)

func descriptionOf(row *ast.CompositeLit) string {
	found := ""
	for _, field := range row.Elts {
		if pair, is := field.(*ast.KeyValueExpr); is {
			key := strings.Join(identifiers(pair.Key), "")
			// Beside a description, a name is the test's input.
			if descriptionPattern.MatchString(key) && (found == "" || key != "name") {
				found = stringOf(pair.Value)
			}
		}
	}
	return found
}

// subtestName spells a description as the testing package does.
func subtestName(description string) string {
	var name strings.Builder
	for _, char := range description {
		switch {
		case unicode.IsSpace(char):
			name.WriteByte('_')
		case !strconv.IsPrint(char):
			name.WriteString(strings.Trim(strconv.QuoteRune(char), "'"))
		default:
			name.WriteRune(char)
		}
	}
	return name.String()
}
