#pragma once

#include "source/source.h"

// Bytes of a Source's text.
typedef struct {
    const Source *source;
    uint32_t begin;
    uint32_t end;
} Location;
