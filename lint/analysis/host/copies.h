// What a copy or fill does to the timeline, by its direction and its kinds of memory.
#pragma once

#include "analysis/walk/walker.h"

// An unknown direction is taken from the pointers, where they tell.
void perform_transfer(Walker *w, const Call *call, Transfer transfer, Argument stream);
