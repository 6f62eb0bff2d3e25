package project

import (
	"go/ast"
	"go/parser"
	"go/token"
	"testing"
)

// The statement before a condition may declare what is tested, and do nothing else.
func TestConditionsOnlyTest(t *testing.T) {
	eachSourceFile(t, func(t *testing.T, _, path string) {
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			var header ast.Stmt
			switch n := node.(type) {
			case *ast.IfStmt:
				header = n.Init
			case *ast.SwitchStmt:
				header = n.Init
			case *ast.TypeSwitchStmt:
				header = n.Init
			}
			assignment, assigns := header.(*ast.AssignStmt)
			if header != nil && (!assigns || assignment.Tok != token.DEFINE) {
				t.Errorf("%s: move this statement out of the condition", positions.Position(header.Pos()))
			}
		}
	})
}
