// Package bullet is a [physic.Engine] that runs on the Bullet library, for
// comparison with Drape's own.
//
// It needs cgo, Bullet's double-precision build (Debian's libbullet-dev) and
// the build tag "bullet". Without them, [New] returns an error that says so.
// What Bullet cannot do is reported by the engine's Warnings.
package bullet
