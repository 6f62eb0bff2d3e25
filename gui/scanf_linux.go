package gui

/*
#include <stdarg.h>

// cimgui-go's prebuilt archive calls a function that glibc has only from 2.38.
// The C99 one differs only in not reading binary literals.
extern int __isoc99_vsscanf(const char *, const char *, va_list);

__attribute__((weak)) int __isoc23_sscanf(const char *text, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	int count = __isoc99_vsscanf(text, format, arguments);
	va_end(arguments);
	return count;
}
*/
import "C"
