// Package conformance holds the tests that every [physic.Engine] must pass. They
// run on Drape's own, and on Bullet too with the build tag "bullet".
package conformance
