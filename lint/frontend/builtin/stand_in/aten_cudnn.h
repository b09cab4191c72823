// Stands in for: ATen/cudnn/*.h
// Also has: torch::* at::* c10::* pybind11::*
#pragma once

#include <stand_in/torch.h>

#include <cudnn.h>
