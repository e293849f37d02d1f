/* Wine 8's own lacks a function that Qt calls. This one says that a screen has no colour profile. */

#include <stddef.h>

__declspec(dllexport) void *OpenColorProfileW(void *profile, int access, int sharing, int mode) {
    return NULL;
}
