// The buffers that a launch or a library's call is handed.
#pragma once

#include "analysis/walk/walker.h"

// Adds the buffer that the value points into, or those that a record's fields do.
void add_operands(Walker *w, Operands *operands, Argument argument, bool may_write);

// Ties a texture or surface object to the memory behind it, and returns its handle.
Value new_texture(Walker *w, Place place, const Sym *memory, bool is_surface);

const Work *queue_launch(Walker *w, Place place, const Launch *launch, Argument stream);
