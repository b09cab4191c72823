// Stands in for: windows.h mmsystem.h conio.h tchar.h direct.h SDKDDKVer.h io.h process.h crtdbg.h intrin.h
// The clocks of Windows, and the little else that small programs use of it.
#pragma once

#include <time.h>

#define WINAPI
#define TRUE 1
#define FALSE 0
#define MAX_PATH 260
#define __int64 long long
#define _tmain main
#ifdef __cplusplus
extern "C" {
#endif
typedef int BOOL, LONG;
typedef unsigned DWORD, UINT;
typedef unsigned short WORD;
typedef unsigned char BYTE;
typedef long long LONGLONG;
typedef unsigned long long ULONGLONG;
typedef char TCHAR, _TCHAR;
typedef void *HANDLE, *LPVOID;
typedef struct { DWORD LowPart; LONG HighPart; LONGLONG QuadPart; } LARGE_INTEGER;
typedef struct { DWORD dwLowDateTime, dwHighDateTime; } FILETIME;
typedef struct { WORD wYear, wMonth, wDayOfWeek, wDay, wHour, wMinute, wSecond, wMilliseconds; } SYSTEMTIME;
BOOL QueryPerformanceCounter(LARGE_INTEGER *), QueryPerformanceFrequency(LARGE_INTEGER *);
DWORD GetTickCount(void), timeGetTime(void);
ULONGLONG GetTickCount64(void);
void GetSystemTimeAsFileTime(FILETIME *), GetSystemTimePreciseAsFileTime(FILETIME *);
void GetSystemTime(SYSTEMTIME *), GetLocalTime(SYSTEMTIME *), Sleep(DWORD);
int getch(void), _getch(void), _kbhit(void);
#ifdef __cplusplus
}
#endif
