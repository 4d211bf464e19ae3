package text

import (
	"strings"
	"testing"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// scriptScan finds the calls of t and say in a script.
type scriptScan struct {
	file string
	uses []use
}

func scriptUses(t *testing.T, sources map[string][]byte) []use {
	t.Helper()
	var s scriptScan
	for name, source := range sources {
		tree, err := js.Parse(parse.NewInputBytes(source), js.Options{})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		s.file = name
		js.Walk(&s, tree)
	}
	return s.uses
}

func (s *scriptScan) Exit(js.INode) {}

func (s *scriptScan) Enter(node js.INode) js.IVisitor {
	call, ok := node.(*js.CallExpr)
	if !ok || len(call.Args.List) == 0 {
		return s
	}
	if name, ok := call.X.(*js.Var); ok && (name.String() == "t" || name.String() == "say") {
		u := use{where: s.file}
		if len(call.Args.List) > 1 {
			u.params, u.opaque = propertyNames(call.Args.List[1].Value)
		}
		s.add(u, call.Args.List[0].Value)
	}
	return s
}

func (s *scriptScan) add(u use, key js.IExpr) {
	switch key := key.(type) {
	case *js.GroupExpr:
		s.add(u, key.X)
	case *js.CondExpr:
		u.shared = true
		s.add(u, key.X)
		s.add(u, key.Y)
	case *js.BinaryExpr:
		if u.partial = true; key.Op == js.AddToken {
			s.add(u, key.X)
		}
	case *js.LiteralExpr:
		u.key = strings.Trim(string(key.Data), `"'`)
	case *js.TemplateExpr:
		start := key.Tail
		if len(key.List) > 0 {
			start, u.partial = key.List[0].Value, true
		}
		u.key = strings.Trim(string(start), "`${")
	}
	if u.key != "" {
		s.uses = append(s.uses, u)
	}
}

func propertyNames(e js.IExpr) (names []string, opaque bool) {
	object, ok := e.(*js.ObjectExpr)
	if !ok {
		return nil, true
	}
	for _, property := range object.List {
		if property.Name == nil || property.Name.IsComputed() {
			return nil, true
		}
		names = append(names, strings.Trim(property.Name.String(), `"'`))
	}
	return names, false
}
