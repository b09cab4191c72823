// The axes of a launch that its kernel does nothing with.
#pragma once

#include "analysis/device/kernel.h"

// The Varies bits of the axes along which there are several threads or blocks, all doing the same work.
unsigned unused_axes(const Kernel *kernel);
