// Package project holds the tests that belong to no one package: the import
// rules, the acceptance scenes, the library example and the ways to install.
package project
