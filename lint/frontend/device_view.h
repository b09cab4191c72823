// Showing clang the code that only nvcc's device pass sees.
//
// Whole kernel bodies hide under `#if __CUDA_ARCH__`, but defining that macro would hide host code
// and upset the toolkit's headers. So the project's directives test a defined macro instead, whose
// name is as long, which moves nothing. Those in host functions are left as they are. The same is
// done for the macros that tell the compiler, which are to be those of nvcc with GCC.
#pragma once

#include "frontend/includes.h"
#include "frontend/texts.h"

#define DEVICE_ARCHITECTURE "__DEVICE_SM__"

typedef struct {
    const char *path;
    uint32_t begin;
    uint32_t end;
} HostRegion;

typedef VEC(HostRegion) HostRegions;

typedef struct {
    int architecture; // for want of a flag
    bool is_off;
    HostRegions host_regions;
} DeviceView;

// Its architecture is 900, unless a good part of a file with kernels is for another.
DeviceView device_view_of(const Includes *includes);

// Directives that define the stand-in macros. They follow the flags' macros.
const char *device_view_macros(Arena *arena, const DeviceView *view);

// The file's text for clang.
const char *device_view_text(Arena *arena, const DeviceView *view, const ScannedFile *file);

// Whether it changes the file at `path`; any file, if that is NULL.
bool device_view_changes(const Includes *includes, const char *path);

// Adds the host functions that test the architecture. Returns whether any is new.
bool device_view_spare_host(DeviceView *view, const Includes *includes, Texts *texts, CXTranslationUnit unit);
