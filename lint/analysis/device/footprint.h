// Which bytes a kernel's access really touches. Its Use is only the hull: threads may skip a
// border, take every other element, or stay within some columns.
#pragma once

#include "analysis/kernel_run.h"

// The offset that the first thread to pass the guards touches. For any other use, its start.
const Sym *first_offset(Symbols *s, const Use *use);

// True when no thread touches the offset.
bool skips_offset(Symbols *s, const Use *use, const Sym *offset);

// Whether loaded data decides which threads make the access.
bool is_masked(const Use *use);
