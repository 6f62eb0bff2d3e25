// Package native is a thin binding to Bullet. Its code is built only with the tag "bullet".
package native
