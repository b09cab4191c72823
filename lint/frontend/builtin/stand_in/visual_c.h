// Included for: __int8 __int16 __int32 __int64 __forceinline _countof errno_t _CRT_ALIGN _MAX_PATH __max __min __debugbreak
// Included for: printf_s [fs]printf_s vsprintf_s vsnprintf_s swprintf_s _snprintf _snprintf_s scanf_s [fs]scanf_s fopen_s freopen_s
// Included for: strc[ap][ty]_s strnc[ap][ty]_s strtok_s strerror_s memcpy_s localtime_s ctime_s _stricmp _strnicmp _strdup
// Included for: stricmp _putenv _putenv_s _dupenv_s _aligned_malloc _aligned_free _fseeki64 _ftelli64 _itoa itoa _itoa_s _isnan
// Included for: _finite _sleep _mkdir _access _getcwd _chdir _atoi64 _alloca _controlfp _controlfp_s _MCW_DN _DN_FLUSH
// What Visual C++ has beyond the standard, in its language and its C library.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define __forceinline inline
#define _countof(array) (sizeof(array) / sizeof *(array))
#define _CRT_ALIGN(bytes) __attribute__((aligned(bytes)))
#define _MAX_PATH 260
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define __debugbreak abort
#define _alloca __builtin_alloca
#define _aligned_malloc(size, alignment) malloc(size)
#define _aligned_free free
#define _MCW_DN 0x3000000
#define _DN_FLUSH 0x1000000
typedef int errno_t;

// As templates they yield to a program's own.
#define __CUDALINT_CRT(Result, name) template <class... A> Result name(A...);
#define __CUDALINT_CRT4(Result, a, b, c, d) \
    __CUDALINT_CRT(Result, a) __CUDALINT_CRT(Result, b) __CUDALINT_CRT(Result, c) __CUDALINT_CRT(Result, d)
__CUDALINT_CRT4(int, printf_s, fprintf_s, sprintf_s, vsprintf_s) __CUDALINT_CRT4(int, _snprintf, _snprintf_s, swprintf_s, vsnprintf_s)
__CUDALINT_CRT4(int, scanf_s, fscanf_s, sscanf_s, memcpy_s) __CUDALINT_CRT4(int, strcpy_s, strncpy_s, strcat_s, strncat_s)
__CUDALINT_CRT4(int, fopen_s, freopen_s, localtime_s, ctime_s) __CUDALINT_CRT4(int, _stricmp, _strnicmp, stricmp, strerror_s)
__CUDALINT_CRT4(int, _putenv, _putenv_s, _dupenv_s, _itoa_s) __CUDALINT_CRT4(int, _isnan, _finite, _sleep, _fseeki64)
__CUDALINT_CRT(unsigned, _controlfp) __CUDALINT_CRT(int, _controlfp_s)
__CUDALINT_CRT(int, _mkdir) __CUDALINT_CRT(int, _access) __CUDALINT_CRT(int, _chdir) __CUDALINT_CRT(char *, _getcwd)
__CUDALINT_CRT4(char *, _strdup, _itoa, itoa, strtok_s) __CUDALINT_CRT(long long, _ftelli64) __CUDALINT_CRT(long long, _atoi64)
