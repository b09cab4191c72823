// PyTorch's tensors as values. A tensor is a record of its data's address, its shape and whether it is on
// the GPU, so one that comes from the caller gives the same unknown answer each time it is asked.
// Options and devices are records of the last of these alone.
#pragma once

#include "analysis/walk/walker.h"

#define TENSOR_DATA "(data_ptr)"
#define TENSOR_SHAPE "(sizes)"
#define TENSOR_ON_GPU "(is_cuda)"
#define TENSOR_CAPACITY "(capacity)" // the elements of the buffer, if the walk saw it allocated

bool is_tensor(Argument argument);

// The address of its first element.
const Sym *tensor_data(Walker *w, Value tensor);

// 1, 0, or a condition that the guards do not decide.
const Sym *tensor_on_gpu(Walker *w, Value tensor);

// A tensor with a buffer of its own.
Value new_tensor(Walker *w, Place place, const Sym *on_gpu, Value shape);

// Whether the call's arguments from `first` on name the GPU as a device; NULL if they name none.
const Sym *placement_in(Walker *w, const Call *call, size_t first);

// The shape that a braced list, a number or another shape stands for.
Value shape_of(Walker *w, Argument argument);
const Sym *shape_size(Walker *w, Value shape, const Sym *axis);
const Sym *shape_elements(Walker *w, Value shape);
const Sym *shape_rank(Walker *w, Value shape);

// A shape of which only the number of elements is known.
Value shape_with_elements(Walker *w, const Sym *elements);
