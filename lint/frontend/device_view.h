// Showing clang the code that only nvcc's device pass sees.
//
// Whole kernel bodies hide under `#if __CUDA_ARCH__`, but defining that macro would hide host code
// and upset the toolkit's headers. So the project's directives test a defined macro instead, whose
// name is as long, which moves nothing. Those in host functions are left as they are. The same is
// done for __NVCC__.
#pragma once

#include "frontend/includes.h"

#define DEVICE_ARCHITECTURE "__DEVICE_SM__"

typedef struct {
    const char *path;
    uint32_t begin;
    uint32_t end;
} HostRegion;

typedef struct {
    bool is_off;
    VEC(HostRegion) host_regions;
} DeviceView;

// Directives that define the stand-in macros. They follow the flags' macros.
const char *device_view_macros(void);

// The file's text for clang.
const char *device_view_text(Arena *arena, const DeviceView *view, const ScannedFile *file);

bool device_view_matters(const Includes *includes);

// Adds the host functions that test the architecture. Returns whether there are any.
bool device_view_spare_host(DeviceView *view, const Includes *includes, CXTranslationUnit unit);
