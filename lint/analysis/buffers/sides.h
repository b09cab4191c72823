// Which side a buffer lies on, and which a copy takes it for; for the files that judge memory spaces.
#pragma once

#include "analysis/buffers/spaces.h"

// Pageable, and not registered as far as can be told, so that no kernel can address it.
bool is_plain_host_memory(const Object *object);
bool is_plain_host_slot(const Slot *slot);

// A __device__ or __constant__ variable.
bool is_symbol(const Object *object);

// For a TRANSFER event.
Misplaced judge_transfer(const Trace *trace, const Event *event);

// Whether the event stands in a branch whose other side takes the buffer for what it is.
bool has_right_alternative(const Trace *trace, const Event *event, const Object *buffer);
