// What is kept beside a precompiled preamble, as bytes.
#pragma once

#include "frontend/parse.h"

// With the requests for headers that parsing it made, which are those from `first_request` on.
void preamble_write(Writer *writer, const Preamble *preamble, const Includes *includes, size_t first_request);

// Makes those requests again. Returns NULL if one of them has another answer now.
Preamble *preamble_read(Includes *includes, Reader *reader);
