package text

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"testing"
)

// keyTaker is a Go function that takes a key.
type keyTaker struct {
	arg    int    // the key's place among the arguments
	prefix string // what the function puts before the key
	pairs  bool   // the arguments after the key are the text's parameters
	adds   []string
}

// goScan finds the calls that take a key. Functions go by "package.Name", and methods by ".Name".
type goScan struct {
	positions *token.FileSet
	takers    map[string]keyTaker
	uses      []use
}

// goUses starts from the functions that look a key up or store it. Any function
// that hands one of its arguments on as a key is followed too, wherever it is.
// Templates are read in the Go that templ generates.
func goUses(t *testing.T, sources map[string][]byte) []use {
	t.Helper()
	s := goScan{positions: token.NewFileSet(), takers: map[string]keyTaker{
		".T": {pairs: true}, ".Parts": {pairs: true}, ".Saying": {pairs: true},
		"game.fault":   {prefix: "fault.", pairs: true},
		"game.located": {arg: 1, prefix: "fault.", pairs: true, adds: []string{"cause"}},
	}}
	var files []*ast.File
	for name, source := range sources {
		file, err := parser.ParseFile(s.positions, name, source, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	for known := 0; known < len(s.takers); {
		known, s.uses = len(s.takers), nil
		for _, file := range files {
			for _, decl := range file.Decls {
				s.read(file, decl)
			}
		}
	}
	return s.uses
}

func (s *goScan) read(file *ast.File, decl ast.Decl) {
	ast.Inspect(decl, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			if taker, ok := s.takers[callee(file, node)]; ok && taker.arg < len(node.Args) {
				s.add(taker, node.Args[taker.arg], node.Args[taker.arg+1:], node.Ellipsis.IsValid())
				if function, ok := decl.(*ast.FuncDecl); ok {
					s.follow(file, function, taker, node)
				}
			}
		case *ast.CompositeLit: // FormError{key, []any{pairs}, field}
			if len(node.Elts) >= 2 && lastName(node.Type) == "FormError" {
				if pairs, ok := node.Elts[1].(*ast.CompositeLit); ok {
					s.add(keyTaker{pairs: true}, node.Elts[0], pairs.Elts, false)
				}
			}
		}
		return true
	})
}

func (s *goScan) add(taker keyTaker, key ast.Expr, pairs []ast.Expr, spread bool) {
	start, rest := splitKey(key)
	if start == "" {
		return
	}
	u := use{
		where: s.positions.Position(key.Pos()).String(), key: taker.prefix + start, partial: rest != nil,
		params: slices.Clone(taker.adds), opaque: spread || !taker.pairs,
	}
	for i := 0; i < len(pairs); i += 2 {
		name, computed := splitKey(pairs[i])
		u.params, u.opaque = append(u.params, name), u.opaque || computed != nil
	}
	s.uses = append(s.uses, u)
}

// follow notes function as a taker of keys, if call hands on one of its arguments as the key.
func (s *goScan) follow(file *ast.File, function *ast.FuncDecl, inner keyTaker, call *ast.CallExpr) {
	name := "." + function.Name.Name
	if function.Recv == nil {
		name = file.Name.Name + name
	}
	start, rest := splitKey(call.Args[inner.arg])
	key, plain := rest.(*ast.Ident)
	if _, known := s.takers[name]; known || !plain {
		return
	}
	var args []string
	for _, field := range function.Type.Params.List {
		for _, arg := range field.Names {
			args = append(args, arg.Name)
		}
	}
	if i := slices.Index(args, key.Name); i >= 0 {
		s.takers[name] = keyTaker{arg: i, prefix: inner.prefix + start, pairs: inner.pairs && call.Ellipsis.IsValid(), adds: inner.adds}
	}
}

// splitKey cuts a string expression into its literal start and its computed rest, which is nil if there is none.
func splitKey(e ast.Expr) (start string, rest ast.Expr) {
	switch e := e.(type) {
	case *ast.BasicLit:
		start, _ = strconv.Unquote(e.Value)
		return start, nil
	case *ast.BinaryExpr:
		if start, rest = splitKey(e.X); rest == nil {
			return start, e.Y
		}
	}
	return start, e
}

func callee(file *ast.File, call *ast.CallExpr) string {
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return file.Name.Name + "." + lastName(call.Fun)
	}
	for _, imported := range file.Imports {
		importPath, _ := strconv.Unquote(imported.Path.Value)
		name := path.Base(importPath)
		if name == "v2" {
			name = path.Base(path.Dir(importPath))
		}
		if x, ok := selector.X.(*ast.Ident); ok && (x.Name == name || imported.Name != nil && x.Name == imported.Name.Name) {
			return name + "." + selector.Sel.Name
		}
	}
	return "." + selector.Sel.Name
}

func lastName(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}
