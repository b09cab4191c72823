// What a program may do to its kernels ahead of their launches.
#pragma once

#include "ir/program.h"

// Whether any of its code names a call that sets a kernel's attributes.
bool may_set_kernel_attributes(const Program *program);
